fixpoint_add_part(ir describe.c extent.c fingerprint.c numbering.c reader.c scope.c snapshot.c symbols.c walk.c USES finding)
fixpoint_add_part(linked linked_getters.c bridge.cpp USES ir)
