# shellcheck shell=bash
# Sourced by the scripts that build the tests, from the project's folder.
source cli/packages.sh

test_packages=("${build_packages[@]}" libgtest-dev libbenchmark-dev python3 python3-jsonschema python3-yaml
    git jq zsh file dpkg-dev chromium chromium-driver python3-selenium)
clang_packages=(clang libclang-rt-dev)

# Debian 12 has no ruff, so it comes from conda-forge unless it is installed.
install_python_linters() {
    install_missing mypy
    PATH=$PATH:$PWD/build/linters/bin
    command -v ruff >/dev/null || micromamba create --quiet --yes --prefix "$PWD/build/linters" --channel conda-forge ruff >&2
}
