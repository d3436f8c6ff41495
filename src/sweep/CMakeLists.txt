fixpoint_add_part(sweep USES generate reduce reproduce run trial)
target_link_libraries(fixpoint-sweep PRIVATE m)

list(GET MLIR_INCLUDE_DIRS 0 mlir_headers)
add_custom_command(
  OUTPUT upstream_names.c
  COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/list_upstream.sh $<TARGET_FILE_DIR:MLIRIR> ${mlir_headers} upstream_names.c
  DEPENDS list_upstream.sh
  COMMENT "Listing MLIR's own patterns")
target_sources(fixpoint-sweep PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/upstream_names.c)
