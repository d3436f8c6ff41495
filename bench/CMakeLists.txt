fixpoint_add_test_program(bench-library library.c)
target_link_libraries(bench-library PRIVATE library-support)
