if(NOT FIXPOINT_BUILD_TOOL)
  return()
endif()

fixpoint_add_test_program(by-runpath Inputs/by_runpath.c)
target_link_options(by-runpath PRIVATE LINKER:--enable-new-dtags LINKER:-rpath,${PROJECT_BINARY_DIR}/test/lib)

# gprof's start-up code takes the hook by which the agent hears of dlopen.
fixpoint_add_test_program(by-runpath-gprof Inputs/by_runpath.c)
target_link_options(by-runpath-gprof PRIVATE -pg -rdynamic LINKER:-rpath,${PROJECT_BINARY_DIR}/test/lib)

fixpoint_add_test_program(rewriter-own-unwinder ../run/Inputs/main.c)
target_link_libraries(rewriter-own-unwinder PRIVATE rewriter-objects MLIR LLVM)
target_link_options(rewriter-own-unwinder PRIVATE -static-libgcc -static-libstdc++)

add_library(greeter MODULE Inputs/greeter.c)
fixpoint_configure(greeter)
set_target_properties(greeter PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test/lib)

fixpoint_add_unit_test(prologue prologue.c LINK fixpoint-watch)

fixpoint_add_unit_test(driver-config driver_config.c LINK fixpoint-host)
target_link_options(unit-driver-config PRIVATE LINKER:--gc-sections)

fixpoint_add_unit_test(pause pause.c LINK fixpoint-watch)
