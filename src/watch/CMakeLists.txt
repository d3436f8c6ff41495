fixpoint_add_part(watch activity.c cache.c elf.c guards.c inspect.c limits.c monitor.c process.c prologue.c
                  server.c session.c spawn.c symbols.c watch.c USES protocol json guard)
target_link_libraries(fixpoint-watch PUBLIC PkgConfig::Elfutils PkgConfig::Jansson ${FIXPOINT_ZYDIS}
                                            ${FIXPOINT_IBERTY})
