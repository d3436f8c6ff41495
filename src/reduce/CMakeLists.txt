fixpoint_add_part(
  reduce branches.c command.c document.c draft.c edits.c function.c mask.c ops.c outline.c scan.c
  shrink.c slice.c thin.c USES finding)

# The archives by their files, because their targets would bring in libLLVM.so, which takes longer
# to load than all of `run` takes to start.
foreach(archive MLIRCAPIIR MLIRParser MLIRAsmParser MLIRBytecodeReader MLIRBytecodeWriter
                MLIRBytecodeOpInterface MLIRIR MLIRSupport LLVMSupport LLVMDemangle)
  target_link_libraries(fixpoint-reduce PUBLIC $<TARGET_FILE:${archive}>)
endforeach()
target_link_libraries(fixpoint-reduce PUBLIC stdc++ m)
target_link_options(fixpoint-reduce INTERFACE LINKER:--gc-sections)

if(FIXPOINT_BUILD_TOOL)
  file(READ replay.py script HEX)
  string(REGEX REPLACE ".." "\\\\x\\0" script "${script}")
  file(CONFIGURE OUTPUT replay_script.c CONTENT "const char fpReplayScript[] = \"${script}\";\n")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS replay.py)
  target_sources(fixpoint-reduce PRIVATE judge.c replay.c
                                         ${CMAKE_CURRENT_BINARY_DIR}/replay_script.c)
  target_link_libraries(fixpoint-reduce PUBLIC fixpoint-watch)
endif()
