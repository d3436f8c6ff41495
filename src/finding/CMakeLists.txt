fixpoint_add_part(finding finding.c lap.c merge.c name.c USES support)
