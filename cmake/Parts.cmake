# Gives `target` the project's language levels, warnings and include paths.
function(fixpoint_configure target)
  set_target_properties(
    ${target}
    PROPERTIES C_STANDARD 11
               C_EXTENSIONS OFF
               CXX_STANDARD 17
               POSITION_INDEPENDENT_CODE ON
               C_VISIBILITY_PRESET hidden
               CXX_VISIBILITY_PRESET hidden
               VISIBILITY_INLINES_HIDDEN ON)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/include)
  target_include_directories(${target} SYSTEM PRIVATE ${MLIR_INCLUDE_DIRS} ${LLVM_INCLUDE_DIRS}
                                                      ${FIXPOINT_XXHASH_INCLUDE_DIR})
  target_compile_definitions(${target} PRIVATE _GNU_SOURCE FP_VERSION="${PROJECT_VERSION}")
  target_compile_options(${target} PRIVATE -Wall -Wextra -Werror=switch -ffunction-sections -fdata-sections
                                           $<$<BOOL:${FIXPOINT_WERROR}>:-Werror>)
  if(NOT LLVM_ENABLE_RTTI)
    target_compile_options(${target} PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-fno-rtti>)
  endif()
  if(FIXPOINT_SANITIZE)
    # MLIR's inline allocators poison memory under ASan, which a prebuilt MLIR
    # then uses. So only C is instrumented; leaks are still found everywhere.
    target_compile_options(${target} PRIVATE
      "$<$<COMPILE_LANGUAGE:C>:-fsanitize=address,undefined;-fno-sanitize-recover=all;-g>")
    target_link_options(${target} PRIVATE -fsanitize=address,undefined)
  endif()
endfunction()

# fixpoint_add_part(NAME [SOURCE...] [USES PART...])
# A private archive, fixpoint-NAME, by default of all the folder's sources. It links no MLIR:
# what is made from it does.
function(fixpoint_add_part name)
  cmake_parse_arguments(PARSE_ARGV 1 part "" "" USES)
  if(NOT part_UNPARSED_ARGUMENTS)
    file(GLOB part_UNPARSED_ARGUMENTS CONFIGURE_DEPENDS *.c *.cpp)
  endif()
  add_library(fixpoint-${name} STATIC ${part_UNPARSED_ARGUMENTS})
  fixpoint_configure(fixpoint-${name})
  list(TRANSFORM part_USES PREPEND fixpoint-)
  target_link_libraries(fixpoint-${name} PUBLIC ${part_USES})
endfunction()

# Compiles `file` into `target`, as the terminated array `symbol`.
function(fixpoint_embed target symbol file)
  file(READ ${file} bytes HEX)
  string(REGEX REPLACE ".." "\\\\x\\0" bytes "${bytes}")
  file(CONFIGURE OUTPUT ${symbol}.c CONTENT "const char ${symbol}[] = \"${bytes}\";\n")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${symbol}.c)
endfunction()

# Fails the build if a folder of src includes a header of one that is named after it.
function(fixpoint_check_order)
  file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/*/*.[ch] ${PROJECT_SOURCE_DIR}/src/*/*.cpp)
  set(script ${PROJECT_SOURCE_DIR}/cmake/CheckOrder.cmake)
  list(JOIN ARGN "," order)
  add_custom_command(
    OUTPUT order.checked
    COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR}/src -DORDER=${order} -P ${script}
    COMMAND ${CMAKE_COMMAND} -E touch order.checked
    DEPENDS ${sources} ${script}
    COMMENT "Checking the order of folders"
    VERBATIM)
  add_custom_target(fixpoint-order ALL DEPENDS order.checked)
endfunction()
