fixpoint_add_part(reproduce USES reduce)
fixpoint_embed(fixpoint-reproduce fpReplayScript replay.py)
