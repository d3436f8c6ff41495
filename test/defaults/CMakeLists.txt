if(NOT FIXPOINT_BUILD_TOOL)
  return()
endif()

fixpoint_add_test_program(toy-opt Inputs/toy.cpp)
target_compile_options(toy-opt PRIVATE -O1)
target_link_libraries(toy-opt PRIVATE MLIR LLVM)

# UBSan checks the type of each object that a virtual call goes to, given RTTI.
fixpoint_add_test_program(toy-opt-ubsan Inputs/toy.cpp)
target_compile_options(toy-opt-ubsan PRIVATE -frtti -fsanitize=undefined -fno-sanitize-recover=all)
target_link_options(toy-opt-ubsan PRIVATE -fsanitize=undefined)
target_link_libraries(toy-opt-ubsan PRIVATE MLIR LLVM)

# It finds the agent as the program does, from a folder beside lib.
fixpoint_add_test_program(run-briefly Inputs/run_briefly.c)
target_link_libraries(run-briefly PRIVATE fixpoint-run)
set_target_properties(run-briefly PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)

fixpoint_add_unit_test(secrets secrets.c LINK fixpoint-text)
