#!/usr/bin/env bash
# Runs the `# RUN:` lines of test files, as LLVM's lit does.
#
#   run.sh VIGIL FILE|FOLDER...
#
# Each line is a bash command, in which every part of a pipe must succeed. One that ends in `\` goes
# on in the next RUN line. `%s` is the file, `%S` its folder, `%t` a path for scratch files, and `%%`
# a percent sign. `not COMMAND` succeeds if the command fails without crashing.
set -euo pipefail
shopt -s nullglob

(($# >= 2)) || { echo "usage: $0 VIGIL FILE|FOLDER..." >&2 && exit 2; }
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Debian gives LLVM's tools their version as a suffix.
mkdir "$scratch/bin"
ln -s "$(realpath "$1")" "$scratch/bin/vigil"
for tool in FileCheck not; do
  path=$(command -v "$tool-19" || command -v "$tool") ||
    { echo "$tool is missing: install llvm-19-tools" >&2 && exit 2; }
  ln -s "$path" "$scratch/bin/$tool"
done
export PATH=$scratch/bin:$PATH VIGIL_CACHE_DIR=$scratch/cache
shift

# A path is given as a variable, so that no character in it means anything to the shell. A longer
# name, such as the wire `%seen`, is left as it is.
substitute() {
  # shellcheck disable=SC2016
  sed -E 's/%%/\x01/g; s/%s\b/"$FILE"/g; s/%S\b/"$FOLDER"/g; s/%t\b/"$SCRATCH"/g; s/\x01/%/g' <<<"$1"
}

run_file() {
  local file line command='' number=0 commands=0 work
  file=$(realpath "$1")
  work=$(mktemp -d -p "$scratch")
  while IFS= read -r line || [[ -n $line ]]; do
    number=$((number + 1))
    [[ $line =~ ^[[:space:]]*(#|//)[[:space:]]*RUN:(.*)$ ]] || continue
    command+=${BASH_REMATCH[2]}
    if [[ $command == *\\ ]]; then
      command=${command%\\}
      continue
    fi
    commands=$((commands + 1))
    if ! (cd "$work" && FILE=$file FOLDER=${file%/*} SCRATCH=$work/scratch \
      bash -e -o pipefail -c "$(substitute "$command")") </dev/null >"$work.log" 2>&1; then
      echo "$1:$number: failed:$command"
      cat "$work.log"
      return 1
    fi
    command=
  done <"$file"
  [[ -z $command ]] || { echo "$1: its last RUN line is unfinished" && return 1; }
  ((commands > 0)) || { echo "$1: it has no RUN line" && return 1; }
}

files=()
for path; do
  if [[ -d $path ]]; then files+=("$path"/*.{vigil,partrap,automata}); else files+=("$path"); fi
done
failed=0
for file in "${files[@]}"; do run_file "$file" || failed=$((failed + 1)); done
echo "$((${#files[@]} - failed)) of ${#files[@]} files passed"
((failed == 0 && ${#files[@]} > 0))
