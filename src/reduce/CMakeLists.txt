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
