# shellcheck shell=bash
# Sourced by the scripts that build the tests, from the project's folder.
source cli/packages.sh

test_packages=("${build_packages[@]}" libgtest-dev libbenchmark-dev python3 python3-jsonschema python3-yaml
    python3-openpyxl git jq zsh file dpkg-dev man-db chromium chromium-driver python3-selenium python3-dev python3-venv pybind11-dev
    godot3-server mono-mcs libmono-system-runtime-serialization4.0-cil luajit lua-dkjson minetest-server)
clang_packages=(clang libclang-rt-dev)

