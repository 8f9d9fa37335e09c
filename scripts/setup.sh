# shellcheck shell=bash
# Sourced by the other scripts: the one list of Debian packages, and how to install them and build.

root=$(cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.." && pwd)

# GCC 16 and CMake 4.4 must be on the PATH; Debian 12 has older ones.
# Prints the packages of each group named. Without libopenblas0-openmp, libtorch takes a far slower BLAS.
packages_for() {
    local group
    for group; do
        case $group in
            build) echo libc6-dev ninja-build pkgconf libcli11-dev libspdlog-dev libfmt-dev libhts-dev \
                libisal-dev libbz2-dev liblzma-dev libzstd-dev libhwy-dev libxxhash-dev \
                nlohmann-json3-dev libopenblas0-openmp libtorch-dev ;;
            test) echo catch2 bzip2 xz-utils zstd python3 chromium ;;
            usage) echo python3 snakemake seqtk groff-base dpkg-dev file bzip2 xz-utils zstd ;;
            release) echo dpkg-dev make nasm libhtscodecs-dev ;;
            slurm) echo slurmctld slurmd slurm-client munge iproute2 ;;
            lint) echo git clang-format-22 clang-tidy-22 flake8 mypy shellcheck ;;
            fuzz) echo clang-22 libclang-rt-22-dev ;;
        esac
    done
}

# Installs what is missing of the groups named. Leaves standard input and output to the caller.
install_packages() {
    local package present missing=() packages=() as_root=()
    read -rd '' -a packages < <(packages_for "$@") || true
    if ! grep -qsx 'VERSION_CODENAME=bookworm' /etc/os-release; then
        [[ -f $root/build/plasmob ]] ||
            echo "Not Debian 12, so nothing is installed. This needs the equivalents of: ${packages[*]}" >&2
        return
    fi
    present=$(dpkg-query -Wf ' ${Package}=${db:Status-Status} ' "${packages[@]}" 2>/dev/null || true)
    for package in "${packages[@]}"; do
        [[ $present == *" $package=installed "* ]] || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0
    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "Ask an administrator to run: apt-get install ${missing[*]}" >&2
            return 1
        fi
        as_root=(sudo)
    fi
    echo "Installing ${missing[*]}" >&2
    local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
    # A third-party source that is down should not stop the installation.
    "${apt[@]}" update </dev/null >&2 || true
    "${apt[@]}" install --no-install-recommends "${missing[@]}" </dev/null >&2
}

# Clang would otherwise take the standard library of Debian's GCC.
clang_uses_this_gcc() {
    echo "--gcc-install-dir=$(dirname "$(readlink -f "$("${CXX:-c++}" -print-libgcc-file-name)")")"
}

is_configured() {
    [[ -f $root/$1/build.ninja || -f $root/$1/Makefile ]]
}

# configure FOLDER [CMAKE_OPTION...]
configure() {
    local folder=$1
    shift
    [[ -f $root/$folder/CMakeCache.txt ]] || set -- -G Ninja "$@"
    cmake -S "$root" -B "$root/$folder" --log-level=WARNING "$@" </dev/null >&2
}

# build FOLDER [TARGET]. Says nothing when there is nothing to do.
build() {
    cmake --build "$root/$1" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" --target "${2:-all}" </dev/null |
        sed -uE '/no work to do|Re-checking globbed/d' >&2
}
