fixpoint_add_part(
  sweep
  atlas.c batch.c blame.c subset.c compose.c coverage.c examine.c host.c inputs.c ledger.c
  owners.c plan.c pool.c probe.c save.c hunt.c stop.c suspect.c sweep.c token.c
  USES reduce report watch)
target_link_libraries(fixpoint-sweep PRIVATE m)
