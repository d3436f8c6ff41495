fixpoint_add_part(generate USES program protocol)
