fixpoint_add_part(text printable.c text.c wording.c advice.c USES finding)

if(FIXPOINT_BUILD_TOOL)
  # What the agent needs, so it links no shared library. Its user links Jansson.
  find_library(FIXPOINT_UTF8PROC_ARCHIVE libutf8proc.a REQUIRED)
  find_path(FIXPOINT_UTF8PROC_INCLUDE_DIR utf8proc.h REQUIRED)
  fixpoint_add_part(json fields.c json_read.c json_write.c source.c USES text)
  target_include_directories(fixpoint-json SYSTEM PUBLIC ${Jansson_INCLUDE_DIRS}
                             PRIVATE ${FIXPOINT_UTF8PROC_INCLUDE_DIR})
  target_link_libraries(fixpoint-json PRIVATE ${FIXPOINT_UTF8PROC_ARCHIVE})

  fixpoint_add_part(report baseline.c formats.c USES json)
  target_link_libraries(fixpoint-report PUBLIC PkgConfig::Jansson)
endif()
