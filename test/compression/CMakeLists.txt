option(SIKE_ALL_COMPRESSION_TESTS "Run all compressed known answers and taint tests on every engine" OFF)

add_library(compression_test_support STATIC support.c)
target_link_libraries(compression_test_support PUBLIC core_test_support)

# A variant of the core comes first, and so takes the place of sike_core.
function(add_compression_test_program name source)
  add_executable(compression_${name} ${source})
  target_link_libraries(compression_${name} PRIVATE ${ARGN} compression_test_support)
endfunction()

function(add_compression_test program label prime)
  sike_add_test(NAME compression.${program}.${label}.${prime}
                COMMAND compression_${program} ${label} ${prime} ${ARGN})
endfunction()

foreach(name bad_keys known_answers residues vectors)
  add_compression_test_program(${name} test_${name}.c)
endforeach()
sike_add_test(NAME compression.residues COMMAND compression_residues)

add_executable(compression_provider test_provider.c)
target_link_libraries(compression_provider PRIVATE provider_test_support)
add_dependencies(compression_provider sike_provider)
sike_add_test(NAME compression.provider COMMAND compression_provider)

# The last back end is the fastest. The others, and all under an emulator, run less.
list(GET SIKE_BACKENDS -1 fastest)
foreach(backend IN LISTS SIKE_BACKENDS)
  set(records 10)
  set(primes ${SIKE_PRIMES})
  if(SIKE_ALL_COMPRESSION_TESTS OR (backend STREQUAL fastest AND NOT CMAKE_CROSSCOMPILING))
    set(records 100)
  elseif(CMAKE_CROSSCOMPILING AND NOT backend STREQUAL fastest)
    set(records 1)
    set(primes p434)
  endif()

  foreach(prime IN LISTS primes)
    add_compression_test(known_answers ${backend} ${prime} ${records})
    add_compression_test(vectors ${backend} ${prime})
    sike_add_test(NAME compression.stack.${backend}.${prime}
                  COMMAND core_stack ${backend} ${prime}_compressed)
    if(backend STREQUAL fastest)
      add_compression_test(bad_keys ${backend} ${prime})
    endif()
    # Valgrind is slow, and of the other primes only p610 takes paths of its own. It hides ADX, so
    # avx2 runs with the portable field there.
    if(NOT CMAKE_CROSSCOMPILING AND (SIKE_ALL_COMPRESSION_TESTS OR prime STREQUAL p434 OR
                                     (prime STREQUAL p610 AND backend STREQUAL fastest)))
      sike_add_test(NAME compression.taint.${backend}.${prime} NEEDS VALGRIND VALGRIND_HEADERS
                    COMMAND ${VALGRIND} --quiet ${PROJECT_BINARY_DIR}/test/core/core_taint
                            ${backend} ${prime}_compressed)
    endif()
  endforeach()
endforeach()

if(CMAKE_CROSSCOMPILING)
  return()
endif()

# The variants of the core that test/core builds: on 32-bit words, and with bounds tracked.
add_compression_test_program(word32 test_vectors.c core_word32)
add_compression_test_program(bounds test_vectors.c core_checked)
add_compression_test_program(bounds_on_bad_keys test_bad_keys.c core_checked)
add_dependencies(bounds_tests compression_bounds compression_bounds_on_bad_keys)
add_compression_test(bounds_on_bad_keys portable p434)
# The magnitudes of single elements are the same for all primes, but p610 has a step more.
add_compression_test(bounds portable p610)
foreach(prime IN LISTS SIKE_PRIMES)
  add_compression_test(word32 portable ${prime})
  if(avx2 IN_LIST SIKE_BACKENDS)
    add_compression_test(bounds avx2+portable ${prime})
  endif()
endforeach()
