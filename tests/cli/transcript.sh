#!/usr/bin/env bash
# Runs the ```console blocks of a Markdown file, and compares what they print with what it shows.
#
#   transcript.sh VIGIL FILE.md
#
# A block fenced as ```LANGUAGE NAME is first saved as the file NAME. Commands run in an empty
# folder that has the examples; `$?` in one is the exit status of the one before.
set -euo pipefail

vigil=$(realpath "$1")
page=$(realpath "$2")
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

mkdir "$scratch/bin" "$scratch/work"
ln -s "$vigil" "$scratch/bin/vigil"
cd "$scratch/work"
cp -r "$root/examples" .
printf '#!/bin/sh\nshift\nexec vigil "$@"\n' >dev
chmod +x dev
export PATH=$scratch/bin:$PATH XDG_CACHE_HOME=$scratch/cache
# As if vigil were installed, for the pages that build implementations.
export CPATH=${vigil%/*}/include/feature vigil_DIR=${vigil%/*}/cmake
unset VIGIL_CACHE_DIR VIGIL_NO_CACHE

status=0
commands=0
run() {
  commands=$((commands + 1))
  bash -c "(exit $status); $1" </dev/null >>"$scratch/got" 2>&1 && status=0 || status=$?
}

block=
while IFS= read -r line; do
  if [[ -z $block && $line == '```'* ]]; then
    read -r block file <<<"${line#'```'}"
    block=${block:-plain}
    [[ -z $file ]] || : >"$file"
  elif [[ $line == '```' ]]; then
    block=
  elif [[ $block == console ]]; then
    printf '%s\n' "$line" >>"$scratch/want"
    if [[ $line == '$ '* ]]; then
      printf '%s\n' "$line" >>"$scratch/got"
      run "${line#'$ '}"
    fi
  elif [[ -n $block && -n $file ]]; then
    printf '%s\n' "$line" >>"$file"
  fi
done <"$page"

((commands > 0)) || { echo "$page has no commands" && exit 1; }
sed -Ei 's/ in [0-9.]+ m?s/ in _ ms/' "$scratch/want" "$scratch/got"
diff -u --label "$2" --label actual "$scratch/want" "$scratch/got"
