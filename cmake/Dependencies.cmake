# The library needs MLIR's headers and xxhash.h. The rest is for the program.

# A parent project that has found MLIR, or builds it, is left in charge.
if(NOT TARGET MLIRIR)
  find_package(MLIR REQUIRED CONFIG HINTS /usr/lib/llvm-22/lib/cmake/mlir)
endif()
if(LLVM_VERSION_MAJOR AND LLVM_VERSION_MAJOR LESS 22)
  message(FATAL_ERROR "mlir-fixpoint needs MLIR 22 or later to build, and found "
                      "${LLVM_VERSION_MAJOR}. Point MLIR_DIR at a newer one.")
endif()

find_path(FIXPOINT_XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

if(FIXPOINT_BUILD_TOOL)
  if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux" OR NOT CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
    message(FATAL_ERROR "The mlir-fixpoint program needs Linux on x86-64. "
                        "For the library alone, pass -DFIXPOINT_BUILD_TOOL=OFF.")
  endif()
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(Jansson REQUIRED IMPORTED_TARGET jansson)
  pkg_check_modules(Elfutils REQUIRED IMPORTED_TARGET libelf libdw)
  find_library(FIXPOINT_ZYDIS Zydis REQUIRED)
  find_library(FIXPOINT_IBERTY iberty REQUIRED)
  # The agent carries its own copies, so that it loads nothing into a host.
  find_library(FIXPOINT_JANSSON_ARCHIVE libjansson.a HINTS ${Jansson_LIBRARY_DIRS} REQUIRED)
endif()
