fixpoint_add_unit_test(report-text text_test.c random_finding.c LINK fixpoint-text)
if(FIXPOINT_BUILD_TOOL)
  fixpoint_add_unit_test(report-json json_test.c random_finding.c LINK fixpoint-report)
endif()
