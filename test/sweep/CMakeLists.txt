# From the sources, so that the sanitizer build, which has no program, has it too.
set(sources blame.c compose.c inputs.c token.c)
list(TRANSFORM sources PREPEND ${PROJECT_SOURCE_DIR}/src/sweep/)
fixpoint_add_unit_test(sweep-text text.c ${sources} LINK fixpoint-support)
