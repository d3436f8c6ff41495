find_package(GTest REQUIRED)
find_package(Threads REQUIRED)

# These link MLIR as a shared library, which is quick, and so take the archives
# bare. The package tests cover the Fixpoint::Fixpoint target and static MLIR.
set(founding ${PROJECT_SOURCE_DIR}/examples/founding_loop)
add_library(library-support STATIC canonical.cpp old_mlir.cpp support.c ${founding}/patterns.c)
fixpoint_configure(library-support)
target_include_directories(library-support PUBLIC ${founding} ${PROJECT_SOURCE_DIR}/test ${PROJECT_SOURCE_DIR}/test/unit)
target_link_libraries(
  library-support PUBLIC $<TARGET_FILE:fixpoint> $<TARGET_FILE:MLIRCAPIFunc> $<TARGET_FILE:MLIRCAPIRegisterEverything>
                         $<TARGET_FILE:MLIRCAPITransforms> $<TARGET_FILE:MLIRCAPIIR> MLIR LLVM)
target_link_options(library-support INTERFACE LINKER:--gc-sections)
add_dependencies(library-support fixpoint)
if(LLVM_VERSION_MAJOR LESS 22)
  target_compile_options(library-support PUBLIC
                         "$<$<COMPILE_LANGUAGE:C>:-include${CMAKE_CURRENT_SOURCE_DIR}/old_mlir.h>")
endif()
target_compile_definitions(library-support PUBLIC STACK_FILE="${founding}/stack.mlir")

fixpoint_add_unit_test(library-founding founding.c LINK library-support Threads::Threads)
fixpoint_add_unit_test(library-verdicts verdicts.c LINK library-support)
fixpoint_add_unit_test(library-guards guards.c LINK library-support)
fixpoint_add_unit_test(library-cpp cpp.cpp same_ir.cpp LINK library-support GTest::gtest_main)

fixpoint_add_test_program(library-opt opt.cpp)
target_link_libraries(library-opt PRIVATE library-support)
fixpoint_add_test_program(library-assert-plain assertion.c)
target_link_libraries(library-assert-plain PRIVATE library-support)
fixpoint_add_test_program(library-assert-cmocka assertion.c)
target_link_libraries(library-assert-cmocka PRIVATE library-support PkgConfig::Cmocka)
target_compile_definitions(library-assert-cmocka PRIVATE WITH_CMOCKA)

add_library(library-plugin MODULE ${PROJECT_SOURCE_DIR}/examples/plugin/plugin.cpp)
fixpoint_configure(library-plugin)
target_link_libraries(library-plugin PRIVATE Fixpoint::Plugin)
set_target_properties(library-plugin PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test/bin)

if(FIXPOINT_BUILD_TOOL)
  add_subdirectory(${PROJECT_SOURCE_DIR}/bench bench)
endif()
