# The handling of text runs nothing, so it is tested by itself.
fixpoint_add_part(sweep-text blame.c compose.c inputs.c token.c USES support)

if(FIXPOINT_BUILD_TOOL)
  fixpoint_add_part(
    sweep
    atlas.c batch.c choice.c coverage.c examine.c host.c ledger.c owners.c plan.c
    pool.c probe.c save.c search.c stop.c suspect.c sweep.c
    USES sweep-text reduce report watch)
  target_link_libraries(fixpoint-sweep PRIVATE m)
endif()
