cmake_minimum_required(VERSION 3.20)
project(Consumer LANGUAGES C CXX)

find_package(MLIR REQUIRED CONFIG)
include(FetchContent)
FetchContent_Declare(Fixpoint GIT_REPOSITORY ${URL} GIT_TAG main)
FetchContent_MakeAvailable(Fixpoint)

set(example ${fixpoint_SOURCE_DIR}/examples/founding_loop)
add_executable(founding-loop ${example}/main.c ${example}/patterns.c)
target_link_libraries(founding-loop PRIVATE Fixpoint::Fixpoint MLIRCAPIFunc MLIRCAPITransforms)
set_target_properties(founding-loop PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS founding-loop)
