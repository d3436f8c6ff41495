# The compilers that the tests watch. Each is real MLIR with faults of its own.
if(NOT FIXPOINT_BUILD_TOOL)
  return()
endif()

# One test compiler, in each of the ways that MLIR gets into a process.
add_library(rewriter-objects OBJECT rewriter/patterns.cpp rewriter/rewriter.cpp)
fixpoint_configure(rewriter-objects)
target_compile_options(rewriter-objects PRIVATE -O1 $<$<CXX_COMPILER_ID:GNU>:-fno-gnu-unique>)
set(static_mlir MLIRFuncDialect MLIRParser MLIRTransformUtils)

fixpoint_add_test_program(rewriter rewriter/main.c)
target_link_libraries(rewriter PRIVATE rewriter-objects MLIR LLVM)

fixpoint_add_test_program(rewriter-static rewriter/main.c)
target_link_libraries(rewriter-static PRIVATE rewriter-objects ${static_mlir})
set_target_properties(rewriter-static PROPERTIES POSITION_INDEPENDENT_CODE OFF)
target_link_options(rewriter-static PRIVATE -no-pie LINKER:--build-id)

fixpoint_add_test_program(rewriter-asan rewriter/main.c)
target_link_libraries(rewriter-asan PRIVATE rewriter-objects ${static_mlir})
target_compile_options(rewriter-asan PRIVATE -fsanitize=address)
target_link_options(rewriter-asan PRIVATE -fsanitize=address)

add_library(rewriter-module MODULE)
target_link_libraries(rewriter-module PRIVATE rewriter-objects ${static_mlir})
target_link_options(rewriter-module PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/rewriter/rewriter.map)
set_target_properties(rewriter-module PROPERTIES OUTPUT_NAME rewriter
                      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test/lib)

add_library(test-passes MODULE faulty_passes.cpp)
fixpoint_configure(test-passes)
target_compile_options(test-passes PRIVATE -O1)
target_link_libraries(test-passes PRIVATE MLIR LLVM)
set_target_properties(test-passes PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test/lib)

fixpoint_add_test_program(by-runpath by_runpath.c)
target_link_options(by-runpath PRIVATE LINKER:--enable-new-dtags LINKER:-rpath,${PROJECT_BINARY_DIR}/test/lib)

# gprof's start-up code takes the hook by which the agent hears of dlopen.
fixpoint_add_test_program(by-runpath-gprof by_runpath.c)
target_link_options(by-runpath-gprof PRIVATE -pg -rdynamic LINKER:-rpath,${PROJECT_BINARY_DIR}/test/lib)

fixpoint_add_test_program(rewriter-own-unwinder rewriter/main.c)
target_link_libraries(rewriter-own-unwinder PRIVATE rewriter-objects MLIR LLVM)
target_link_options(rewriter-own-unwinder PRIVATE -static-libgcc -static-libstdc++)

add_library(greeter MODULE greeter.c)
fixpoint_configure(greeter)
set_target_properties(greeter PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test/lib)

add_library(toy-objects OBJECT toy.cpp)
fixpoint_configure(toy-objects)
target_compile_options(toy-objects PRIVATE -O1)

fixpoint_add_test_program(toy-opt $<TARGET_OBJECTS:toy-objects>)
target_link_libraries(toy-opt PRIVATE MLIR LLVM)

fixpoint_add_test_program(toy-opt-next next_mlir.cpp)
target_compile_options(toy-opt-next PRIVATE -O0)
target_link_libraries(toy-opt-next PRIVATE toy-objects MLIRArithDialect MLIRFuncDialect MLIROptLib MLIRTransformUtils)
file(STRINGS next_mlir.cpp wrapped REGEX "^#define .*_ZN4mlir")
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
fixpoint_add_test_program(toy-opt-ubsan toy.cpp)
target_compile_options(toy-opt-ubsan PRIVATE -frtti -fsanitize=undefined -fno-sanitize-recover=all)
target_link_options(toy-opt-ubsan PRIVATE -fsanitize=undefined)
target_link_libraries(toy-opt-ubsan PRIVATE MLIR LLVM)

fixpoint_add_test_program(bounded-patterns bounded.cpp)
target_compile_options(bounded-patterns PRIVATE -O1)
target_link_libraries(bounded-patterns PRIVATE MLIR LLVM)

add_library(round-passes MODULE cycling_passes.cpp)
fixpoint_configure(round-passes)
target_compile_options(round-passes PRIVATE -O0)
set_target_properties(round-passes PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test/lib)

fixpoint_add_test_program(negate negate.cpp)
target_compile_options(negate PRIVATE -O0 -g1)
target_link_libraries(negate PRIVATE MLIR LLVM)

# Fortified, glibc refuses a longjmp to another stack.
fixpoint_add_test_program(tasks tasks.c)
target_compile_options(tasks PRIVATE -U_FORTIFY_SOURCE)
target_link_libraries(tasks PRIVATE $<TARGET_FILE:MLIRCAPITransforms> $<TARGET_FILE:MLIRCAPIIR> MLIR LLVM stdc++ m)

set(tin ${PROJECT_SOURCE_DIR}/examples/tin)
file(GLOB_RECURSE tin_files CONFIGURE_DEPENDS ${tin}/*)
add_custom_command(OUTPUT ${PROJECT_BINARY_DIR}/test/tin/built DEPENDS build_tin.sh ${tin_files}
                   COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/build_tin.sh ${tin} ${PROJECT_BINARY_DIR}/test/tin
                           -DMLIR_DIR=${MLIR_DIR} -DCMAKE_CXX_FLAGS=-g1)
add_custom_target(tin ALL DEPENDS ${PROJECT_BINARY_DIR}/test/tin/built)
