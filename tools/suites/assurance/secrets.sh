# shellcheck shell=bash
# The part of the suite "assurance" that follows secrets through the module, as GCC and Clang
# compile it at each optimisation level. test/secrets/Matrix.cmake is its other half.
# shellcheck disable=SC2154 # tools/common.sh sets build_dir.

readonly secrets_compilers=(gcc clang)
readonly secrets_levels=(O2 O3 Os)

readonly secrets_common_tests=(
    'binary\.module'
    'gls254\.(stack|taint)\..*'
    '(core|secrets)\.taint\.control'
    'secrets\.residue\..*'
)
readonly secrets_full_tests=(
    'secrets\.taint\..*'
    'secrets\.residue_after_faults'
    'core\.stack\..*'
    'compression\.stack\..*'
)
# The glue is the same for all back ends, so one of them takes the taint through it.
readonly secrets_subset_tests=(
    'secrets\.taint\.adx\.p434'
    'core\.taint\.(portable|avx2)\.p434'
    'compression\.taint\.(portable|avx2)\.p434'
    '(core|compression)\.stack\..*\.p434'
)

# check_secrets EXTENT COMPILER LEVEL
check_secrets() (
    local tests=("${secrets_full_tests[@]}")
    [[ $1 == full ]] || tests=("${secrets_subset_tests[@]}")
    export CC=$2
    build_dir=$build_dir/secrets-$1/$2-$3
    heading "Secrets with $2 -$3"

    # -g1 gives reports their line numbers, and compiles much faster than -g.
    configure -DBUILD_TESTING=ON -DSIKE_SECRETS_MATRIX="$1" -DCMAKE_BUILD_TYPE=Release \
        -DCMAKE_C_FLAGS_RELEASE="-$3 -g1 -DNDEBUG" >/dev/null || exit
    build secrets_matrix >"$build_dir/build.log" || die "$(<"$build_dir/build.log")"
    # Every call stack is enough for the faults here; the part robustness tries each algorithm.
    SIKE_TEST_EXTENT=subset run_named_tests "$build_dir" "${secrets_common_tests[@]}" "${tests[@]}"
)

# assure_secrets full|subset
assure_secrets() {
    local compiler level failed=()
    need_command python3
    need_command valgrind
    need_command objdump binutils
    for compiler in "${secrets_compilers[@]}"; do
        CC=$compiler need_build_tools
    done
    install_missing

    for compiler in "${secrets_compilers[@]}"; do
        for level in "${secrets_levels[@]}"; do
            check_secrets "$1" "$compiler" "$level" || failed+=("$compiler -$level;")
        done
    done
    ((${#failed[@]} == 0)) || die "the checks on secrets failed with: ${failed[*]}"
}
