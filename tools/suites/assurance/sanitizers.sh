# shellcheck shell=bash
# For tools/test assurance: the tests that load the module, under ASan with UBSan, and under TSan.
# shellcheck disable=SC2154 # tools/common.sh sets build_dir.

# build_instrumented address|thread|fuzzer TARGET [CMAKE_OPTION...]
# Builds in the folder of that name under build_dir, always with Clang, which has libFuzzer.
build_instrumented() {
    local kind=$1 target=$2
    shift 2
    local build_dir=$build_dir/$kind
    local -x CC=clang-14
    need_build_tools
    need libclang-rt-14-dev compgen -G "$("$CC" -print-runtime-dir 2>/dev/null)/libclang_rt.asan*"
    need_command llvm-symbolizer-14 llvm-14
    install_missing

    heading "Building in $build_dir"
    configure -DBUILD_TESTING=ON "-DSIKE_SANITIZE=$kind" "$@" >/dev/null
    build "$target"
}

# build_sanitized address|thread full|subset
# The subset instruments the engines of one prime: all primes share their source.
build_sanitized() {
    local primes=
    [[ $2 == full ]] || primes=p434
    build_instrumented "$1" sanitized_tests "-DSIKE_SANITIZE_PRIMES=$primes" \
        "-DCMAKE_C_FLAGS_RELWITHDEBINFO=-O1 -g1"
}

# test_instrumented address|thread|fuzzer PATTERN...
test_instrumented() {
    with_sanitizer_options run_named_tests "$build_dir/$1" "${@:2}"
}

# Also replaces the caller's options, which could hide a finding.
with_sanitizer_options() {
    ASAN_OPTIONS=detect_leaks=1:detect_stack_use_after_return=1 LSAN_OPTIONS='' \
        UBSAN_OPTIONS=print_stacktrace=1 TSAN_OPTIONS=halt_on_error=1 "$@"
}

# assure_sanitizers full|subset
assure_sanitizers() {
    local thread=('sanitizers\..*' 'provider\.host' 'robustness\.lifetime' 'robustness\.threads')
    local address=("${thread[@]}" 'robustness\.faults\..*' 'compression\.provider')
    if [[ $1 == full ]]; then
        address+=('provider\..*' 'properties\..*' 'compression\.bad_keys\..*')
        address+=('compatibility\.files' 'robustness\.limits')
        thread+=('provider\..*')
    else
        address+=('provider\.[^.]+' 'properties\.back_ends' 'compression\.bad_keys\..*\.p434')
    fi

    build_sanitized address "$1"
    heading "Testing under ASan and UBSan"
    # The parts fuzzing and robustness have these tests at full extent.
    SIKE_TEST_EXTENT=subset test_instrumented address "${address[@]}"

    build_sanitized thread "$1"
    heading "Testing under TSan"
    test_instrumented thread "${thread[@]}"
}
