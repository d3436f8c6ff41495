if(NOT FIXPOINT_BUILD_TOOL)
  return()
endif()

add_library(toy-objects OBJECT Inputs/toy.cpp)
fixpoint_configure(toy-objects)
target_compile_options(toy-objects PRIVATE -O1)

fixpoint_add_test_program(toy-opt $<TARGET_OBJECTS:toy-objects>)
target_link_libraries(toy-opt PRIVATE MLIR LLVM)

fixpoint_add_test_program(toy-opt-next Inputs/next_mlir.cpp)
target_compile_options(toy-opt-next PRIVATE -O0)
target_link_libraries(toy-opt-next PRIVATE toy-objects MLIRArithDialect MLIRFuncDialect MLIROptLib MLIRTransformUtils)
file(STRINGS Inputs/next_mlir.cpp wrapped REGEX "^#define .*_ZN4mlir")
list(TRANSFORM wrapped REPLACE ".*\"(.*)\"$" "LINKER:--wrap=\\1")
target_link_options(toy-opt-next PRIVATE ${wrapped})

# As Bazel links a test: a library for each target, which lists no dependencies.
foreach(target TransformUtils Rewrite IR)
  add_library(bare-${target} SHARED ${CMAKE_CURRENT_BINARY_DIR}/empty.cpp)
  target_link_libraries(bare-${target} PRIVATE -Wl,--whole-archive $<TARGET_FILE:MLIR${target}> -Wl,--no-whole-archive)
  list(APPEND bare bare-${target})
endforeach()
file(CONFIGURE OUTPUT empty.cpp CONTENT "")
fixpoint_add_test_program(toy-opt-split $<TARGET_OBJECTS:toy-objects>)
target_link_libraries(toy-opt-split PRIVATE ${bare} MLIRArithDialect MLIRFuncDialect MLIROptLib MLIRTransformUtils)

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
