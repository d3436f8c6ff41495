fixpoint_add_unit_test(fingerprint fingerprint.c LINK fixpoint-linked MLIRCAPIIR MLIRCAPILLVM)
fixpoint_add_unit_test(trace trace.c LINK fixpoint-detect MLIRCAPIIR)
fixpoint_add_unit_test(findings findings.c LINK fixpoint-finding)

fixpoint_add_test_program(bench-fingerprint ${PROJECT_SOURCE_DIR}/bench/fingerprint.c)
target_link_libraries(bench-fingerprint PRIVATE fixpoint-linked MLIRCAPIIR)
