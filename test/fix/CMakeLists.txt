if(NOT TARGET fixpoint-fix)
  return()
endif()

# How the tests build the compiler `negate`, and the example, with a snippet in them.
set(includes ${MLIR_INCLUDE_DIRS} ${LLVM_INCLUDE_DIRS})
list(JOIN includes "' -isystem '" includes)
if(NOT LLVM_ENABLE_RTTI)
  set(rtti -fno-rtti)
endif()
foreach(script compile-negate compile-example)
  configure_file(Inputs/${script}.in ${PROJECT_BINARY_DIR}/test/bin/${script} @ONLY)
endforeach()
