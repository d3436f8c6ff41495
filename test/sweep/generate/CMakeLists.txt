if(TARGET fixpoint-generate)
  fixpoint_add_test_program(print-neighbours print_neighbours.c)
  target_link_libraries(print-neighbours PRIVATE fixpoint-generate)
endif()
