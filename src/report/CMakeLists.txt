fixpoint_add_part(text pass_notes.c advice.c notes.c secrets.c sentence_parts.c printable.c text.c wording.c USES finding)

if(FIXPOINT_BUILD_TOOL)
  # What the agent needs, so it links no shared library. The agent brings Jansson's archive.
  fixpoint_add_part(json record_read.c record_write.c source_line.c USES text)
  target_include_directories(fixpoint-json SYSTEM PUBLIC ${Jansson_INCLUDE_DIRS}
                             PRIVATE ${FIXPOINT_UTF8PROC_INCLUDE_DIR})
  target_link_libraries(fixpoint-json PRIVATE ${FIXPOINT_UTF8PROC_ARCHIVE}
                        INTERFACE $<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:PkgConfig::Jansson>)

  fixpoint_add_part(report baseline.c baseline_file.c baseline_update.c console.c coverage.c formats.c gate.c github.c groups.c html.c junit.c
                    markdown.c outputs.c profile.c sarif.c report_command.c summary.c xml.c USES json)
  fixpoint_embed(fixpoint-report fpPageStyle page/page.css)
  fixpoint_embed(fixpoint-report fpPageElements page/elements.js)
  fixpoint_embed(fixpoint-report fpPageFinding page/finding.js)
  fixpoint_embed(fixpoint-report fpPageFeeds page/feeds.js)
  fixpoint_embed(fixpoint-report fpPageProfile page/profile.js)
  fixpoint_embed(fixpoint-report fpPageScript page/page.js)
  target_link_libraries(fixpoint-report PUBLIC PkgConfig::Jansson
                        PRIVATE ${FIXPOINT_MXML_ARCHIVE} ${FIXPOINT_URIPARSER} pthread)
endif()
