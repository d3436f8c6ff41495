cmake_minimum_required(VERSION 3.20)
project(
  Fixpoint
  VERSION 0.1.0
  DESCRIPTION "Termination checker and cycle detector for MLIR's greedy rewrite driver"
  LANGUAGES C CXX)

if(CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR)
  set(fixpoint_is_top_level ON)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Kind of build" FORCE)
  endif()
else()
  set(fixpoint_is_top_level OFF)
endif()

option(FIXPOINT_BUILD_TOOL "Build the mlir-fixpoint program and its agent" ${fixpoint_is_top_level})
option(FIXPOINT_BUILD_TESTS "Build the tests" OFF)
option(FIXPOINT_WERROR "Make warnings errors" OFF)
option(FIXPOINT_SANITIZE "Build all but the agent with ASan and UBSan" OFF)

include(GNUInstallDirs)
include(cmake/Dependencies.cmake)
include(cmake/Parts.cmake)
# Before version 2.34, glibc has these apart.
string(APPEND CMAKE_C_STANDARD_LIBRARIES " -ldl -lpthread")
string(APPEND CMAKE_CXX_STANDARD_LIBRARIES " -ldl -lpthread")

# A folder uses only those before it, which the build checks.
set(library_folders support finding ir guard detect report cut driver)
set(program_folders host protocol attach watch program trial generate reduce reproduce run sweep fix cli)
fixpoint_check_order(${library_folders} ${program_folders})
foreach(folder ${library_folders} ${program_folders})
  if(FIXPOINT_BUILD_TOOL OR folder IN_LIST library_folders)
    add_subdirectory(src/${folder})
  endif()
endforeach()
include(cmake/Package.cmake)

if(FIXPOINT_BUILD_TESTS)
  add_subdirectory(test)
endif()
