file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(mlir-fixpoint ${sources})
fixpoint_configure(mlir-fixpoint)
set_target_properties(mlir-fixpoint PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
target_link_libraries(mlir-fixpoint PRIVATE fixpoint-sweep fixpoint-fix fixpoint-reduce fixpoint-watch
                                            fixpoint-report)
target_link_options(mlir-fixpoint PRIVATE LINKER:--gc-sections LINKER:--as-needed)
add_dependencies(mlir-fixpoint fixpoint-agent)
