# Of the files that are named after a processor, only ours is built.
file(GLOB sources CONFIGURE_DEPENDS *.c)
list(JOIN FIXPOINT_PROCESSORS "|" processors)
list(FILTER sources EXCLUDE REGEX "/(${processors})\\.c$")
fixpoint_add_part(host ${sources} ${CMAKE_SYSTEM_PROCESSOR}.c USES ir)
target_include_directories(fixpoint-host SYSTEM PUBLIC ${Jansson_INCLUDE_DIRS})
target_compile_options(fixpoint-host PRIVATE -ftls-model=initial-exec)
