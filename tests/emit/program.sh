#!/usr/bin/env bash
# program.sh BUILD: the program of `emit --main` reports just what `vigil check` does.
set -euo pipefail
build=$1
specs=$(dirname "${BASH_SOURCE[0]}")/specs
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export VIGIL_CACHE_DIR=$work/cache

"$build/vigil" emit "$specs/fleet.vigil" --output "$work" --main --detail each
cmake -S "$work" -B "$work/build" -DCMAKE_PREFIX_PATH="$build" -DCMAKE_BUILD_TYPE=None >/dev/null
cmake --build "$work/build"

# A report, without the time that it took, and the exit status.
outcome() {
  local status=0
  "$@" 2>&1 | sed 's/ in [0-9.]* m\{0,1\}s//; s/ time="[0-9.]*"//' || status=$?
  echo "status $status"
}

agree() {
  local expected=$1
  shift
  outcome "$build/vigil" check "$specs/fleet.vigil" "$@" >"$work/check"
  outcome "$work/build/monitor" "$@" | diff "$work/check" -
  grep -qF "$expected" "$work/check"
}

agree 'avg[0, 5s](load) = 97' "$specs/fleet.csv" --by-key --show 9
agree '"scope_closed"' "$specs/fleet.csv" --format json --end open
agree '"cause":"key_closed"' "$specs/fleet.csv" --all
agree '<failure' "$specs/fleet.csv" --fail-fast --show 1 --fail-on vacuous --format junit
sed "s/,aa\$/,$(printf 'a%.0s' {1..60})!/" "$specs/fleet.csv" >"$work/slow.csv"
agree 'slow.csv:8:' "$work/slow.csv"
