fixpoint_add_part(text printable.c text.c wording.c advice.c USES finding)

if(FIXPOINT_BUILD_TOOL)
  # What the agent needs, so it links no shared library. Its user links Jansson.
  find_library(FIXPOINT_UTF8PROC_ARCHIVE libutf8proc.a REQUIRED)
  find_path(FIXPOINT_UTF8PROC_INCLUDE_DIR utf8proc.h REQUIRED)
  fixpoint_add_part(json fields.c json_read.c json_write.c source.c USES text)
  target_include_directories(fixpoint-json SYSTEM PUBLIC ${Jansson_INCLUDE_DIRS}
                             PRIVATE ${FIXPOINT_UTF8PROC_INCLUDE_DIR})
  target_link_libraries(fixpoint-json PRIVATE ${FIXPOINT_UTF8PROC_ARCHIVE})

  # Compiles `file` into the terminated array `symbol`, in SYMBOL.c.
  function(fixpoint_embed symbol file)
    file(READ ${file} bytes HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
    file(CONFIGURE OUTPUT ${symbol}.c CONTENT "const unsigned char ${symbol}[] = {${bytes}0};\n")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
    target_sources(fixpoint-report PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${symbol}.c)
  endfunction()

  pkg_check_modules(Libxml2 REQUIRED IMPORTED_TARGET libxml-2.0)
  fixpoint_add_part(report baseline.c formats.c github.c html.c junit.c markdown.c sarif.c USES json)
  fixpoint_embed(fpPageStyle page/page.css)
  fixpoint_embed(fpPageScript page/page.js)
  target_link_libraries(fixpoint-report PUBLIC PkgConfig::Jansson PRIVATE PkgConfig::Libxml2)
endif()
