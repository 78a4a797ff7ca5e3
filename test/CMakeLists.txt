find_package(Python3 3.9 COMPONENTS Interpreter)

# Line numbers are enough for a test's report, and much faster to compile.
add_compile_options($<$<AND:$<CONFIG:RelWithDebInfo>,$<COMPILE_LANGUAGE:C>>:-g1>)

add_library(test_support STATIC support/check.c support/vectors.c)
target_compile_definitions(test_support PUBLIC
  TEST_VECTOR_DIR="${CMAKE_CURRENT_SOURCE_DIR}/vectors" _POSIX_C_SOURCE=200809L)
target_link_libraries(test_support PUBLIC sike_core OpenSSL::Crypto)

# sike_add_test(NAME name [NEEDS variable...] COMMAND command...)
# If a variable in NEEDS is false, a tool is missing, and the test fails saying so. A test exits
# with 77, which CTest lists as not run, only when this CPU lacks the back end that it names.
function(sike_add_test)
  cmake_parse_arguments(PARSE_ARGV 0 test "" NAME "NEEDS;COMMAND")
  foreach(needed IN LISTS test_NEEDS)
    if(NOT ${needed})
      set(test_COMMAND sh -c "echo '${needed} was not found: tools/test installs it' && false")
    endif()
  endforeach()
  add_test(NAME ${test_NAME} COMMAND ${test_COMMAND})
  set_tests_properties(${test_NAME} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600)
endfunction()

# The back ends that the tests of the whole module go through. An emulator is slow, so there the
# portable one, which the core's tests cover, gives way to any other.
set(module_backends ${SIKE_BACKENDS})
if(CMAKE_CROSSCOMPILING)
  list(GET SIKE_BACKENDS -1 module_backends)
endif()

# sike_add_script_test(name script [VARIABLE=value...])
# A native test in Python that imports cli/support.py, with these further variables set.
function(sike_add_script_test name script)
  sike_add_test(NAME ${name} NEEDS Python3_EXECUTABLE SIKE_OPENSSL_PROGRAM
                COMMAND ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/${script})
  set_property(TEST ${name} PROPERTY ENVIRONMENT "PYTHONPATH=${PROJECT_SOURCE_DIR}/test/cli"
    "SIKE_TEST_OPENSSL=${SIKE_OPENSSL_PROGRAM}" "SIKE_TEST_MODULE=$<TARGET_FILE:sike_provider>"
    SIKE_TEST_BACKEND=auto ${ARGN})
endfunction()

# sike_depend_on_programs(target folder...)
# Makes `target` build every program in these folders of test/, which must have been added.
function(sike_depend_on_programs target)
  foreach(folder IN LISTS ARGN)
    get_directory_property(candidates DIRECTORY "${PROJECT_SOURCE_DIR}/test/${folder}"
                           BUILDSYSTEM_TARGETS)
    foreach(candidate IN LISTS candidates)
      get_target_property(type ${candidate} TYPE)
      if(type STREQUAL EXECUTABLE)
        add_dependencies(${target} ${candidate})
      endif()
    endforeach()
  endforeach()
endfunction()

# The programs of the checked build and of the calling conventions, for tools/test assurance.
add_custom_target(bounds_tests)

add_subdirectory(core)
if(NOT CMAKE_CROSSCOMPILING OR neon IN_LIST SIKE_BACKENDS)
  add_subdirectory(neon)
endif()
add_subdirectory(provider)
add_subdirectory(secrets)
add_subdirectory(binary)
add_subdirectory(gls254)
add_subdirectory(properties)
add_subdirectory(fuzz)
add_subdirectory(compression)
add_subdirectory(cli)
add_subdirectory(interop)
add_subdirectory(bench)
add_subdirectory(papers)
if(neon IN_LIST SIKE_BACKENDS OR aarch64 IN_LIST SIKE_BACKENDS)
  add_subdirectory(arm)
endif()
add_subdirectory(docs)
add_subdirectory(tool)
add_subdirectory(versions)
add_subdirectory(robustness)
add_subdirectory(compatibility)
add_subdirectory(sanitizers)
