fixpoint_add_part(ir reader.c USES finding)
fixpoint_add_part(linked linked.c bridge.cpp USES ir)
