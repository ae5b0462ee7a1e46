#!/usr/bin/env bash
# Builds a project that uses vigil, and holds what it builds to known answers.
#
#   consume.sh SCRATCH CMAKE_FLAG...
#
# The flags must lead to a vigil that lies in the folder SCRATCH.
set -euo pipefail

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
cd "$1"
export VIGIL_CACHE_DIR=$PWD/cache
shift

expect() {
  [[ $2 == "$3" ]] && return
  echo "FAILED: $1: expected '$2', but got '$3'" >&2
  exit 1
}

# Counts the monitors that the build generated.
build() {
  cmake --build build >build.log || { cat build.log >&2 && return 1; }
  grep -c 'Generating the monitor' build.log || true
}

cp -r "$here/consumer" "a consumer"
cp -r "$here/../../examples/embed" "a consumer/embed"
spec="a consumer/heat.vigil"
cmake -S "a consumer" -B build "$@"
vigil=$(<build/vigil_path.txt)
expect "where vigil is" "$PWD/" "${vigil:0:${#PWD}+1}"

expect "monitors generated at first" 2 "$(build)"
expect "violations in C++" 2 "$(build/in_cpp)"
expect "violations in C, with --set" 1 "$(build/in_c)"
expect "what a regular expression extracts" 42 "$(build/with_regex)"
expect "a feature's paths, and its event" "3 lit" "$(build/with_features)"
"$vigil" assure build/features
build/embed/embed | diff "a consumer/embed/expected.txt" -

printf 'heat\n50\n100\n' >trace.csv
status=0
"$vigil" check "$spec" trace.csv || status=$?
expect "the status of vigil check" 1 "$status"

expect "monitors generated with nothing changed" 0 "$(build)"
sed -i 's/limit = 90/limit = 40/' "$spec"
expect "monitors generated for a new specification" 2 "$(build)"
expect "violations of the new specification" 3 "$(build/in_cpp)"
touch "$vigil"
expect "monitors generated for a new vigil" 2 "$(build)"
