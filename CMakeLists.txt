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
option(FIXPOINT_SANITIZE "Build the library and its tests with ASan and UBSan" OFF)

include(GNUInstallDirs)
include(cmake/Dependencies.cmake)
include(cmake/Parts.cmake)

# In order of dependency: a folder uses only those before it.
set(folders support finding ir guard detect report driver)
if(FIXPOINT_BUILD_TOOL OR FIXPOINT_BUILD_TESTS)
  list(APPEND folders reduce)
endif()
if(FIXPOINT_BUILD_TOOL)
  list(APPEND folders attach watch fix sweep cli)
endif()
foreach(folder ${folders})
  add_subdirectory(src/${folder})
endforeach()
include(cmake/Package.cmake)

if(FIXPOINT_BUILD_TESTS)
  add_subdirectory(test)
endif()
