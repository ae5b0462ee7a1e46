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
find "$1"/compiler/{logic,automata} \( -name graph.cpp.o -o -name term.cpp.o -o -name walk.cpp.o \
  -o -name guards.cpp.o -o -name obligations.cpp.o -o -path '*/logic/*/print.cpp.o' \) \
  -exec nm --defined-only {} + | names | grep vigil >declared.txt
comm -13 exported.txt declared.txt | diff /dev/null -

mkdir bin
ln -s "$(command -v FileCheck-19 || command -v FileCheck)" bin/FileCheck
PATH=$scratch/bin:$PATH CMAKE_PREFIX_PATH=$scratch/prefix \
  CXXFLAGS="${CXXFLAGS:-} -Wall -Wextra -Wconversion -Werror" \
  bash "$root/tests/cli/transcript.sh" prefix/bin/vigil "$root/docs/plugins.md"
