fixpoint_add_part(protocol USES json cut guard host)
