fixpoint_add_part(detect detector.c diff.c ending.c probe.c proof.c refold.c search.c trace.c witness.c USES guard ir)
