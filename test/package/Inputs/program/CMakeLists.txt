cmake_minimum_required(VERSION 3.20)
project(Consumer LANGUAGES NONE)

if(OTHER_MLIR)
  # What find_package(MLIR) leaves behind, for a version that is not installed.
  add_library(MLIRIR INTERFACE IMPORTED)
  set(LLVM_VERSION_MAJOR 99)
  set(LLVM_VERSION_MINOR 1)
  find_package(Fixpoint REQUIRED)
endif()

find_package(Fixpoint 0.1 REQUIRED COMPONENTS program)
if(TARGET MLIRIR)
  message(FATAL_ERROR "the program alone must not bring MLIR in")
endif()

enable_testing()
add_executable(opt IMPORTED)
set_target_properties(opt PROPERTIES IMPORTED_LOCATION ${MLIR_OPT})
fixpoint_add_test(NAME loops OPTIONS --json "${PROJECT_BINARY_DIR}/a report.json"
                  COMMAND opt --canonicalize loops.mlir WORKING_DIRECTORY ${FOLDER})
fixpoint_add_test(NAME arguments OPTIONS --allow-unwatched COMMAND printf "<%s>" "a b" "c;d")
add_custom_target(check-loops COMMAND ${MLIR_OPT} --canonicalize ${FOLDER}/loops.mlir)
