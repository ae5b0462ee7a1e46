#!/usr/bin/env bash
# Installs the build folder $1, and follows docs/plugins.md against what is installed.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
scratch=$(realpath "$(mktemp -d)")
trap 'rm -rf "$scratch"' EXIT

cd "$scratch"
cmake --install "$1" --prefix prefix >/dev/null

# No installed header of the compiler needs one that is left behind.
(cd prefix/include && find vigil/{diagnostics,logic,automata,passes} -name '*.h') |
  sed 's/.*/#include "&"/' | "${CXX:-c++}" -std=c++20 -Iprefix/include -x c++ -E - >/dev/null

# vigil has every function of theirs for a plug-in to call, whether it calls that itself or not.
names() { awk '$2 == "T" { print $3 }' | sort -u; }
nm --dynamic --defined-only prefix/bin/vigil | names >exported.txt
# The build may have joined their sources with others, so they are compiled here, as one.
includes=("$1"/include/*/)
printf '#include "vigil/%s.cpp"\n' logic/{graph,print} automata/{guards,obligations,term,walk} |
  "${CXX:-c++}" -std=c++20 "${includes[@]/#/-I}" -x c++ -c - -o declared.o
nm --defined-only declared.o | names | grep vigil >declared.txt
comm -13 exported.txt declared.txt | diff /dev/null -

mkdir bin
ln -s "$(command -v FileCheck-19 || command -v FileCheck)" bin/FileCheck
PATH=$scratch/bin:$PATH CMAKE_PREFIX_PATH=$scratch/prefix \
  CXXFLAGS="${CXXFLAGS:-} -Wall -Wextra -Wconversion -Werror" \
  bash "$root/tests/cli/transcript.sh" prefix/bin/vigil "$root/docs/plugins.md"
