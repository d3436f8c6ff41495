fixpoint_add_part(guard builtin.c builtin_match.c derive.c guard.c match.c observe.c parse.c print.c
                  scan.c shape.c sizes.c spot.c USES ir)
