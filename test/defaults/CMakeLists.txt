if(NOT FIXPOINT_BUILD_TOOL)
  return()
endif()

# It finds the agent as the program does, from a folder beside lib.
fixpoint_add_test_program(run-briefly Inputs/run_briefly.c)
target_link_libraries(run-briefly PRIVATE fixpoint-run)
set_target_properties(run-briefly PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)
