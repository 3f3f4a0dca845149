# shellcheck shell=bash
# Sourced by the scripts that build the tests, from the project's folder.
source cli/packages.sh

test_packages=("${build_packages[@]}" libgtest-dev libbenchmark-dev python3 python3-jsonschema python3-yaml
    git jq zsh file dpkg-dev)
clang_packages=(clang libclang-rt-dev)
