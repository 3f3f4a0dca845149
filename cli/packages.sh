# shellcheck shell=bash
# Sourced by the scripts that build: the Debian packages that they need, and how to get those that are missing.

build_packages=(g++ cmake ninja-build pkgconf libcli11-dev nlohmann-json3-dev libyaml-cpp-dev libfmt-dev
    libfast-float-dev libxxhash-dev libutf8proc-dev libcsv-dev libminizip-dev zlib1g-dev libpugixml-dev libedit-dev libasio-dev)

install_missing() {
    local package missing=() as_root=()
    if ! command -v apt-get >/dev/null; then
        echo "There is no apt here. If the build fails, install this system's equivalents of: $*" >&2
        return 0
    fi
    for package in "$@"; do
        [[ $(dpkg-query --show --showformat '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
            missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0
    ((EUID == 0)) || as_root=(sudo)
    echo "Installing: ${missing[*]}" >&2
    if ! { "${as_root[@]}" apt-get update -qq &&
        "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
            apt-get install -qq -y --no-install-recommends "${missing[@]}"; } >&2; then
        echo "They could not be installed. Have an administrator run: apt-get install ${missing[*]}" >&2
        return 1
    fi
}

# Node.js is often installed by other means than apt.
install_node() {
    command -v npm >/dev/null || install_missing nodejs npm
}

# build FOLDER [CMAKE OPTION]...
build() {
    local folder=$1 root
    root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
    cmake -S "$root" -B "$folder" -G Ninja --log-level=WARNING "${@:2}" >&2
    cmake --build "$folder" --parallel "$(nproc)" >&2
}
