# Those headers do not compile with an older MLIR.
if(LLVM_VERSION_MAJOR GREATER_EQUAL 22)
  # Each release, with the field that its FixpointOptions ends in.
  foreach(entry "704153f;maxSeconds" "3851198;patience")
    list(GET entry 0 commit)
    list(GET entry 1 last)
    set(release ${CMAKE_CURRENT_SOURCE_DIR}/Inputs/${commit})
    set(name library-released-header-${commit})
    fixpoint_add_unit_test(${name} old_header.c LINK library-support)
    target_include_directories(unit-${name} BEFORE PRIVATE ${release}/include)
    target_compile_definitions(unit-${name} PRIVATE RELEASE="${release}" LAST_OPTION=${last})
  endforeach()
endif()
