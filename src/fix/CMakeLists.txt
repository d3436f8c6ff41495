fixpoint_add_part(fix USES sweep cut generate reduce reproduce trial)
