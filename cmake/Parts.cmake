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
  target_compile_options(${target} PRIVATE -Wall -Wextra -ffunction-sections -fdata-sections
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

# fixpoint_add_part(NAME SOURCE... [USES PART...])
# A private archive, fixpoint-NAME. It links no MLIR: what is made from it does.
function(fixpoint_add_part name)
  cmake_parse_arguments(PARSE_ARGV 1 part "" "" USES)
  add_library(fixpoint-${name} STATIC ${part_UNPARSED_ARGUMENTS})
  fixpoint_configure(fixpoint-${name})
  list(TRANSFORM part_USES PREPEND fixpoint-)
  target_link_libraries(fixpoint-${name} PUBLIC ${part_USES})
endfunction()
