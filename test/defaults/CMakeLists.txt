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
