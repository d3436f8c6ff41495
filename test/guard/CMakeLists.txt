add_library(guard-fixture STATIC fixture.c)
fixpoint_configure(guard-fixture)
target_compile_definitions(guard-fixture PUBLIC GUARD_INPUTS="${CMAKE_CURRENT_SOURCE_DIR}/Inputs")
target_link_libraries(guard-fixture PUBLIC fixpoint-guard fixpoint-linked MLIRCAPIIR PkgConfig::Cmocka)

fixpoint_add_unit_test(guard-parse parse.c fuzz.c LINK guard-fixture)
fixpoint_add_unit_test(guard-match match.c LINK guard-fixture)
fixpoint_add_unit_test(guard-derive derive.c LINK guard-fixture)
