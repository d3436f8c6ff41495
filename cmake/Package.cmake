# What `cmake --install` and `cpack` make. Nothing installed holds its own
# prefix, so the tree can be moved.

if(FIXPOINT_BUILD_TOOL)
  add_executable(Fixpoint::mlir-fixpoint ALIAS mlir-fixpoint)
endif()

option(FIXPOINT_INSTALL "Add install rules" ${fixpoint_is_top_level})
if(NOT FIXPOINT_INSTALL)
  return()
endif()

include(CMakePackageConfigHelpers)
set(staged ${PROJECT_BINARY_DIR}/package)
set(cmake_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Fixpoint)

# The library

install(TARGETS fixpoint EXPORT FixpointLibrary INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT FixpointLibrary NAMESPACE Fixpoint:: DESTINATION ${cmake_folder})
install(DIRECTORY include/fixpoint TYPE INCLUDE)

_fixpoint_mlir_abi(fixpoint_mlir_abi)
configure_file(cmake/FixpointConfig.cmake.in ${staged}/FixpointConfig.cmake @ONLY)
write_basic_package_version_file(${staged}/FixpointConfigVersion.cmake
                                 COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
install(FILES ${staged}/FixpointConfig.cmake ${staged}/FixpointConfigVersion.cmake
              cmake/FixpointFunctions.cmake DESTINATION ${cmake_folder})

# MLIR has no pkg-config file, so ours speaks for it where it has a shared
# library. Its hundreds of static ones are for the user to list.
file(RELATIVE_PATH fixpoint_pc_to_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
     ${CMAKE_INSTALL_PREFIX})
file(RELATIVE_PATH fixpoint_pc_to_include ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
     ${CMAKE_INSTALL_FULL_INCLUDEDIR})
set(folders ${MLIR_INCLUDE_DIRS} ${LLVM_INCLUDE_DIRS})
list(REMOVE_DUPLICATES folders)
list(TRANSFORM folders PREPEND "-isystem ")
list(JOIN folders " " fixpoint_pc_mlir_cflags)
set(fixpoint_pc_mlir_libs "-L${LLVM_LIBRARY_DIR}")
if(TARGET MLIR AND TARGET LLVM)
  string(APPEND fixpoint_pc_mlir_libs " -Wl,-rpath,${LLVM_LIBRARY_DIR}"
                " -lMLIRCAPITransforms -lMLIRCAPIIR -lMLIR -lLLVM -lstdc++ -lm")
endif()
configure_file(cmake/fixpoint.pc.in ${staged}/fixpoint.pc @ONLY)
install(FILES ${staged}/fixpoint.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

# The program

if(FIXPOINT_BUILD_TOOL)
  install(TARGETS mlir-fixpoint EXPORT FixpointProgram COMPONENT program)
  install(EXPORT FixpointProgram NAMESPACE Fixpoint:: DESTINATION ${cmake_folder})
  # The program looks here, from its own path, whatever the library folder is.
  cmake_path(SET private_folder NORMALIZE ${CMAKE_INSTALL_BINDIR}/../lib/mlir-fixpoint)
  install(TARGETS fixpoint-agent LIBRARY DESTINATION ${private_folder} COMPONENT program)
  install(FILES docs/bundled.md DESTINATION licenses RENAME README.md COMPONENT wheel EXCLUDE_FROM_ALL)

  add_custom_command(
    OUTPUT ${staged}/mlir-fixpoint.1
    COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:mlir-fixpoint>
            -DEMULATOR=${CMAKE_CROSSCOMPILING_EMULATOR} -DVERSION=${PROJECT_VERSION}
            -DOUTPUT=${staged}/mlir-fixpoint.1 -P ${PROJECT_SOURCE_DIR}/cmake/ManPage.cmake
    DEPENDS mlir-fixpoint cmake/ManPage.cmake cmake/mlir-fixpoint.1.in
    VERBATIM)
  add_custom_target(fixpoint-man ALL DEPENDS ${staged}/mlir-fixpoint.1)
  install(FILES ${staged}/mlir-fixpoint.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()

set(doc_folder ${CMAKE_INSTALL_DATAROOTDIR}/doc/mlir-fixpoint)
install(FILES README.md CHANGELOG.md DESTINATION ${doc_folder} OPTIONAL)
install(DIRECTORY docs examples DESTINATION ${doc_folder})

# The .deb and the tarball

if(fixpoint_is_top_level)
  set(CPACK_GENERATOR DEB TGZ)
  set(CPACK_PACKAGE_NAME mlir-fixpoint)
  set(CPACK_PACKAGE_CONTACT "The mlir-fixpoint developers" CACHE STRING "The .deb's maintainer")
  set(CPACK_PACKAGE_FILE_NAME
      mlir-fixpoint-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION devel)
  set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
      "Finds the patterns and folds that keep a compiler from reaching a fixed\npoint, in a prebuilt compiler or through a C library.")
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  # Only users of the library need MLIR.
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libmlir-${LLVM_VERSION_MAJOR}-dev")
  set(CPACK_SOURCE_IGNORE_FILES "/\\\\.git" "/\\\\.hosts/" "/build[^/]*/")
  include(CPack)
endif()
