if(NOT TARGET fixpoint-snippet)
  return()
endif()

# Guards become C++ here, which is then held against the guards themselves.
fixpoint_add_test_program(print-snippets print_snippets.c)
target_link_libraries(print-snippets PRIVATE fixpoint-snippet)
set(guards ${PROJECT_SOURCE_DIR}/test/guard/Inputs/every.guards)
add_custom_command(OUTPUT snippets.inc COMMAND print-snippets ${guards} snippets.inc
                   DEPENDS print-snippets ${guards})
fixpoint_add_unit_test(fix-snippet snippet.c compiled.cpp ${CMAKE_CURRENT_BINARY_DIR}/snippets.inc
                       LINK guard-fixture)
target_include_directories(unit-fix-snippet PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
set_source_files_properties(compiled.cpp PROPERTIES COMPILE_OPTIONS -O0)

fixpoint_add_test_program(negate Inputs/negate.cpp)
target_compile_options(negate PRIVATE -O0)
target_link_libraries(negate PRIVATE MLIR LLVM)

# How snippet.test builds that program again, with a snippet in it.
set(includes ${MLIR_INCLUDE_DIRS} ${LLVM_INCLUDE_DIRS})
list(JOIN includes "' -isystem '" includes)
if(NOT LLVM_ENABLE_RTTI)
  set(rtti -fno-rtti)
endif()
configure_file(Inputs/compile-negate.in ${PROJECT_BINARY_DIR}/test/bin/compile-negate @ONLY)
