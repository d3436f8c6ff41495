# The library needs MLIR and xxhash.h. The rest is for the program. All that is missing is named at
# once, by its Debian package.

# Each has a file of its name in src/host.
set(FIXPOINT_PROCESSORS x86_64 aarch64)
if(FIXPOINT_BUILD_TOOL AND NOT (CMAKE_SYSTEM_NAME STREQUAL Linux AND CMAKE_SYSTEM_PROCESSOR IN_LIST FIXPOINT_PROCESSORS))
  message(FATAL_ERROR "The mlir-fixpoint program needs Linux on x86-64 or arm64. "
                      "For the library alone, pass -DFIXPOINT_BUILD_TOOL=OFF.")
endif()

set(fixpoint_missing "")
macro(fixpoint_need found package)
  if(NOT ${found})
    list(APPEND fixpoint_missing ${package})
  endif()
endmacro()

# A parent project that has found MLIR, or builds it, is left in charge.
if(NOT TARGET MLIRIR)
  find_package(MLIR QUIET CONFIG HINTS /usr/lib/llvm-22 /usr/lib/llvm-21 /usr/lib/llvm-20 /usr/lib/llvm-19)
  fixpoint_need(MLIR_FOUND "libmlir-22-dev mlir-22-tools llvm-22-dev")
endif()
find_path(FIXPOINT_XXHASH_INCLUDE_DIR xxhash.h)
fixpoint_need(FIXPOINT_XXHASH_INCLUDE_DIR libxxhash-dev)

if(FIXPOINT_BUILD_TOOL)
  find_package(PkgConfig QUIET)
  fixpoint_need(PKG_CONFIG_FOUND pkg-config)
  if(PKG_CONFIG_FOUND)
    pkg_check_modules(Jansson QUIET IMPORTED_TARGET jansson)
    pkg_check_modules(Elfutils QUIET IMPORTED_TARGET libelf libdw>=0.188)
  endif()
  fixpoint_need(Jansson_FOUND libjansson-dev)
  fixpoint_need(Elfutils_FOUND "libelf-dev libdw-dev")
  if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
    find_library(FIXPOINT_DECODER Zydis)
    fixpoint_need(FIXPOINT_DECODER libzydis-dev)
  else()
    find_library(FIXPOINT_DECODER capstone)
    fixpoint_need(FIXPOINT_DECODER libcapstone-dev)
  endif()
  find_library(FIXPOINT_IBERTY iberty)
  fixpoint_need(FIXPOINT_IBERTY libiberty-dev)
  find_library(FIXPOINT_MXML_ARCHIVE libmxml.a)
  fixpoint_need(FIXPOINT_MXML_ARCHIVE libmxml-dev)
  find_library(FIXPOINT_URIPARSER uriparser)
  fixpoint_need(FIXPOINT_URIPARSER liburiparser-dev)

  # The agent carries its own copies, so that it loads nothing into a compiler.
  find_library(FIXPOINT_JANSSON_ARCHIVE libjansson.a HINTS ${Jansson_LIBRARY_DIRS})
  fixpoint_need(FIXPOINT_JANSSON_ARCHIVE libjansson-dev)
  find_library(FIXPOINT_UTF8PROC_ARCHIVE libutf8proc.a)
  fixpoint_need(FIXPOINT_UTF8PROC_ARCHIVE libutf8proc-dev)
  find_path(FIXPOINT_UTF8PROC_INCLUDE_DIR utf8proc.h)
  fixpoint_need(FIXPOINT_UTF8PROC_INCLUDE_DIR libutf8proc-dev)
endif()

if(fixpoint_missing)
  list(REMOVE_DUPLICATES fixpoint_missing)
  list(JOIN fixpoint_missing " " fixpoint_missing)
  message(FATAL_ERROR "mlir-fixpoint cannot be built, because packages are missing. On Debian:\n"
                      "  apt-get install ${fixpoint_missing}\n")
endif()

# Fails unless `pattern` finds a major version in `header` that `wanted` lists. These libraries
# change their interface with it.
function(fixpoint_need_version name wanted header pattern)
  find_file(FIXPOINT_${name}_HEADER ${header} REQUIRED)
  file(READ ${FIXPOINT_${name}_HEADER} text)
  string(REGEX MATCH "${pattern}" unused "${text}")
  if(NOT CMAKE_MATCH_1 IN_LIST wanted)
    list(JOIN wanted " or " wanted)
    message(FATAL_ERROR "mlir-fixpoint needs ${name} ${wanted}, but ${FIXPOINT_${name}_HEADER} is of "
                        "version ${CMAKE_MATCH_1}. Add the right one to CMAKE_PREFIX_PATH.")
  endif()
endfunction()
if(FIXPOINT_BUILD_TOOL)
  if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
    fixpoint_need_version(Zydis 4 Zydis/Zydis.h "define ZYDIS_VERSION[^\n]*0x000([0-9])")
  else()
    fixpoint_need_version(Capstone "4;5" capstone/capstone.h "define CS_API_MAJOR[ \t]+([0-9]+)")
  endif()
  fixpoint_need_version(mxml 3 mxml.h "define MXML_MAJOR_VERSION[ \t]+([0-9]+)")
endif()

if(LLVM_VERSION_MAJOR AND LLVM_VERSION_MAJOR LESS 19)
  message(FATAL_ERROR "mlir-fixpoint needs MLIR 19 or later to build, and found "
                      "${LLVM_VERSION_MAJOR}. Point MLIR_DIR at a newer one.")
endif()

# The agent reads the IR of every compiler through getters from the MLIR that it is built with, and
# src/host corrects for how other versions differ from 22. With getters for any other
# layout it would read the wrong memory. The sizes catch snapshots and forks that call themselves 22.
if(FIXPOINT_BUILD_TOOL)
  if(LLVM_VERSION_MAJOR EQUAL 22 AND NOT FIXPOINT_KNOWN_MLIR_DIR STREQUAL "${MLIR_INCLUDE_DIRS}")
    set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
    try_compile(fixpoint_layout_fits ${PROJECT_BINARY_DIR}/layout ${CMAKE_CURRENT_LIST_DIR}/layout.cpp
                CMAKE_FLAGS "-DINCLUDE_DIRECTORIES=${MLIR_INCLUDE_DIRS};${LLVM_INCLUDE_DIRS}"
                CXX_STANDARD 17 OUTPUT_VARIABLE fixpoint_layout_output)
    unset(CMAKE_TRY_COMPILE_TARGET_TYPE)
    string(REGEX MATCH "error: [^\n]*" fixpoint_layout_error "${fixpoint_layout_output}")
    if(fixpoint_layout_fits)
      set(FIXPOINT_KNOWN_MLIR_DIR "${MLIR_INCLUDE_DIRS}" CACHE INTERNAL "Its layout was checked")
    endif()
  endif()
  if(NOT LLVM_VERSION_MAJOR EQUAL 22 OR NOT FIXPOINT_KNOWN_MLIR_DIR STREQUAL "${MLIR_INCLUDE_DIRS}")
    message(FATAL_ERROR
      "The mlir-fixpoint program must be built with the layout of MLIR 22's IR, and does not know "
      "that of this MLIR ${LLVM_VERSION_MAJOR}. Once built, it watches other versions too. "
      "Point MLIR_DIR at MLIR 22 (libmlir-22-dev on Debian), or pass -DFIXPOINT_BUILD_TOOL=OFF "
      "for the library alone.\n${fixpoint_layout_error}")
  endif()
endif()
