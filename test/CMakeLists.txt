find_package(PkgConfig REQUIRED)
pkg_check_modules(Cmocka REQUIRED IMPORTED_TARGET cmocka)

# A program for tests, left at test/bin/NAME.
function(fixpoint_add_test_program name)
  add_executable(${name} ${ARGN})
  fixpoint_configure(${name})
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/test/unit)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test/bin)
endfunction()

add_custom_target(unit-tests)

# fixpoint_add_unit_test(NAME SOURCE... LINK TARGET...)
# A cmocka program, left at test/unit/NAME. lit runs each as one test.
function(fixpoint_add_unit_test name)
  cmake_parse_arguments(PARSE_ARGV 1 unit "" "" LINK)
  fixpoint_add_test_program(unit-${name} ${unit_UNPARSED_ARGUMENTS})
  target_link_libraries(unit-${name} PRIVATE ${unit_LINK} PkgConfig::Cmocka)
  add_dependencies(unit-tests unit-${name})
  set_target_properties(unit-${name} PROPERTIES OUTPUT_NAME ${name}
                        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test/unit)
endfunction()

foreach(folder compilers unit library released defaults fix sweep/generate)
  add_subdirectory(${folder} areas/${folder})
endforeach()

configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
configure_file(unit.site.cfg.py.in unit/lit.site.cfg.py @ONLY)
