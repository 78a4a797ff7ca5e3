# shellcheck shell=bash
# Part of the suite "assurance", for tools/test: the checked build, and the calling conventions.
# shellcheck disable=SC2154 # tools/common.sh sets build_dir.

# assure_bounds full|subset
assure_bounds() {
    local sets='.*'
    [[ $1 == full ]] || sets='(control\..*|.*\.p434)'
    need_build_tools
    install_missing

    heading "Bounds and calling conventions"
    configure -DBUILD_TESTING=ON >/dev/null
    build bounds_tests
    run_named_tests "$build_dir" "core\.bounds\.$sets" "compression\.bounds[a-z_]*\.$sets" \
        'binary\.convention'
}
