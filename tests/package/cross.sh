#!/usr/bin/env bash
# Uses the build folder $1 from a project for a target with no operating system.
set -euo pipefail

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
scratch=$(realpath "$(mktemp -d)")
trap 'rm -rf "$scratch"' EXIT

cmake -S "$here/cross" -B "$scratch" -DCMAKE_PREFIX_PATH="$1" -DCMAKE_SYSTEM_NAME=Generic \
  -DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY -Werror=dev
cmake --build "$scratch"
nm --defined-only "$scratch/libheat.a" | grep ' T heat_step$'
