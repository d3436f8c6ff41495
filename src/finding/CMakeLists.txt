fixpoint_add_part(finding finding.c merge.c name.c USES support)
