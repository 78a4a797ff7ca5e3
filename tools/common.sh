# shellcheck shell=bash
# Set-up shared by tools/demo, tools/test and tools/lint: installing what is missing, and building.
#
#   CC              the C compiler (default: cc)
#   SIKE_BUILD_DIR  the build folder (default: build/ in the checkout)
#   CI              "true" makes compiler warnings errors

source_dir=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build_dir=${SIKE_BUILD_DIR:-$source_dir/build}
[[ $build_dir == /* ]] || build_dir=$PWD/$build_dir
jobs=$(nproc)
missing_packages=()

die() {
    printf '%s: %s\n' "${0##*/}" "$*" >&2
    exit 1
}

heading() {
    printf '\n== %s\n' "$*"
}

has_command() {
    command -v "$1" >/dev/null
}

is_x86_64() {
    [[ $(uname -m) == x86_64 ]]
}

# need PACKAGE TEST...: notes the Debian package as missing if the test fails.
need() {
    local package=$1
    shift
    "$@" >/dev/null 2>&1 || missing_packages+=("$package")
}

# need_command COMMAND [PACKAGE]
need_command() {
    need "${2:-$1}" has_command "$1"
}

has_header() {
    local compiler_words
    read -ra compiler_words <<<"${CC:-cc}"
    if has_command "${compiler_words[0]}"; then
        printf '#include <%s>\n' "$1" | "${compiler_words[@]}" -E -x c -
    else
        [[ -f /usr/include/$1 ]]
    fi
}

need_build_tools() {
    local compiler=${CC:-cc}
    compiler=${compiler%% *}
    case $compiler in
    cc) need_command cc gcc ;;
    gcc | gcc-[0-9]* | clang | clang-[0-9]*) need_command "$compiler" ;;
    *) has_command "$compiler" || die "the compiler named by CC, $compiler, was not found" ;;
    esac
    need libc6-dev has_header stdio.h
    need libssl-dev has_header openssl/core_dispatch.h
    need_command make
    need_command cmake
    need_command openssl
    if is_x86_64; then
        need_command nasm
    fi
}

# Installs the packages that the need functions noted, if any.
install_missing() {
    ((${#missing_packages[@]} > 0)) || return 0
    has_command apt-get ||
        die "install the equivalents of these Debian packages, then run this again:" \
            "${missing_packages[*]}"

    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -q)
    if ((EUID != 0)); then
        has_command sudo ||
            die "run this as root, then try again: apt-get install ${missing_packages[*]}"
        apt=(sudo "${apt[@]}")
    fi
    heading "Installing missing packages with apt-get: ${missing_packages[*]}"
    # One unreachable source need not stop the installation, which has its own check.
    "${apt[@]}" update || true
    "${apt[@]}" install -y --no-install-recommends "${missing_packages[@]}" ||
        die "apt-get could not install: ${missing_packages[*]}"
    missing_packages=()
}

# CMake reads CC only when it has no cache, so a change of compiler has to clear that.
forget_other_compiler() {
    local record=$build_dir/requested-compiler
    [[ -n ${CC:-} ]] || return 0
    if [[ ! -f $record || $(<"$record") != "$CC" ]]; then
        mkdir -p "$build_dir"
        rm -f "$build_dir/CMakeCache.txt"
        printf '%s\n' "$CC" >"$record"
    fi
}

# configure [CMAKE_OPTION...]
configure() {
    if [[ ${CI:-} == true ]]; then
        set -- -DSIKE_WERROR=ON "$@"
    fi
    forget_other_compiler
    cmake -S "$source_dir" -B "$build_dir" "$@"
}

# build TARGET
build() {
    cmake --build "$build_dir" --parallel "$jobs" --target "$1"
}

# tests_matching FOLDER PATTERN...: the tests whose whole name matches a pattern, one on each line.
tests_matching() (
    cd "$1" || exit
    shift
    local IFS='|'
    ctest --show-only | sed -n 's/^ *Test *#[0-9]*: //p' | sed -En "/^($*)\$/p"
)

# regex_of_tests FOLDER PATTERN...: the same tests, for CTest's --tests-regex or --exclude-regex.
# It spells out the names, since CTest takes a pattern of over nine groups to match nothing.
regex_of_tests() {
    printf '^$'
    tests_matching "$@" | sed 's/[^[:alnum:]_]/[&]/g; s/.*/|^&$/' | tr -d '\n'
}

# run_named_tests FOLDER PATTERN...
# Each pattern is for whole names, and must match some test.
run_named_tests() (
    local pattern regex
    for pattern in "${@:2}"; do
        [[ -n $(tests_matching "$1" "$pattern") ]] || die "no test in $1 is named $pattern"
    done
    regex=$(regex_of_tests "$@")
    cd "$1" || exit
    ctest --parallel "$jobs" --output-on-failure --no-tests=error --tests-regex "$regex"
)
