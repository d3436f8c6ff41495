fixpoint_add_part(support alloc.c file.c map.c text.c)
