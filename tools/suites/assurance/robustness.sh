# shellcheck shell=bash
# Part of the suite "assurance", for tools/test: faults, lifetime, threads, load, files as people
# save them, and the files of earlier builds.
# shellcheck disable=SC2154 # tools/common.sh sets build_dir.

# assure_robustness full|subset
# The full extent takes 4 GiB of memory, and as much room in the temporary folder.
assure_robustness() {
    local primes=()
    [[ $1 == full ]] || primes=(p434)
    need_build_tools
    need_command python3
    install_missing

    heading "Robustness: building in $build_dir"
    configure -DBUILD_TESTING=ON >/dev/null
    build robustness_tests
    build secrets_residue_after_faults

    heading "Robustness: lifetime, threads, randomness and files"
    run_named_tests "$build_dir" 'robustness\.[^.]+' 'robustness\.faults\.random' \
        'robustness\.control\..*' 'compatibility\..*'
    heading "Robustness: each allocation fails in turn"
    "$build_dir/test/robustness/robustness_faults" memory
    heading "Robustness: no fault leaves a secret behind"
    "$build_dir/test/secrets/secrets_residue_after_faults" auto "${primes[@]}"
    heading "Robustness: load"
    "$build_dir/test/robustness/robustness_load"
}
