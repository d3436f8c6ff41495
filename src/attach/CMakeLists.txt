file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(fixpoint-agent MODULE ${sources})
fixpoint_configure(fixpoint-agent)
set_target_properties(fixpoint-agent PROPERTIES
  OUTPUT_NAME agent PREFIX ""
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/mlir-fixpoint
  LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/agent.map)
# The hooks run for every op, and the detector's routine part is a few stores.
# Its own copy of that part can be inlined into them.
if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
  target_sources(fixpoint-agent PRIVATE ../detect/detector.c ../detect/trace.c ../support/map.c)
  set_target_properties(fixpoint-agent PROPERTIES INTERPROCEDURAL_OPTIMIZATION ON)
endif()
target_compile_options(fixpoint-agent PRIVATE -ftls-model=initial-exec)

# MLIR marks its dump() methods to be retained, and they would drag in its whole
# printer. GNU ld honours that mark only in objects made for the GNU ABI.
find_program(FIXPOINT_ELFEDIT elfedit REQUIRED)
foreach(library MLIRCAPIIR MLIRIR)
  set(copy ${CMAKE_CURRENT_BINARY_DIR}/${library}.a)
  add_custom_command(OUTPUT ${copy} DEPENDS $<TARGET_FILE:${library}>
    COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:${library}> ${copy}
    COMMAND ${FIXPOINT_ELFEDIT} --output-osabi none ${copy})
  list(APPEND mlir_archives ${copy})
endforeach()
target_sources(fixpoint-agent PRIVATE ${mlir_archives})

# Only the C API's plain getters survive --gc-sections. -z defs makes sure that
# nothing is left to be found in a host.
target_link_libraries(fixpoint-agent PRIVATE
  fixpoint-cut fixpoint-detect fixpoint-json fixpoint-protocol ${FIXPOINT_JANSSON_ARCHIVE} ${mlir_archives} pthread)
target_link_options(fixpoint-agent PRIVATE
  -fuse-ld=bfd LINKER:--gc-sections LINKER:--as-needed LINKER:-z,defs LINKER:-z,now LINKER:--wrap=stdin
  LINKER:--exclude-libs,ALL
  LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/agent.map)
