#!/usr/bin/env bash
set -euo pipefail

read -ra conda_options <<<"${CMAKE_ARGS:-}"
cmake -S . -B build-recipe -G Ninja "${conda_options[@]}" -DCMAKE_BUILD_TYPE=Release \
    -DCMAKE_INSTALL_PREFIX="$PREFIX" -DCMAKE_PREFIX_PATH="$PREFIX" -DPLASMOB_TESTS=OFF
cmake --build build-recipe --parallel "${CPU_COUNT:-1}"
cmake --install build-recipe
