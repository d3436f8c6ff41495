fixpoint_add_part(protocol USES json guard host)
