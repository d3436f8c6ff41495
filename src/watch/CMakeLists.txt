fixpoint_add_part(watch USES protocol report)
target_link_libraries(fixpoint-watch PUBLIC PkgConfig::Elfutils PkgConfig::Jansson ${FIXPOINT_DECODER}
                                            ${FIXPOINT_IBERTY})
