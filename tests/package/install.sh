#!/usr/bin/env bash
# Installs the build folder $1, moves the prefix, and uses it.
set -euo pipefail

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
scratch=$(realpath "$(mktemp -d)")
trap 'rm -rf "$scratch"' EXIT

cd "$scratch"
cmake --install "$1" --prefix "$scratch/first" >/dev/null
mv first prefix
bash "$here/consume.sh" "$scratch" -DCMAKE_PREFIX_PATH="$scratch/prefix"

# Only regular expressions need another library, and nothing leads back to the build.
grep -rE --exclude=regex.h '#include <.*(/|\.h)' prefix/include >includes.txt
if grep -vE '/feature/.*<(stddef|stdint|stdio|string)\.h>' includes.txt; then exit 1; fi
if grep -rF -e "$1" -e find_dependency prefix/lib/cmake; then exit 1; fi

nm --dynamic --defined-only --demangle prefix/lib*/libvigil_host.so >symbols.txt
if grep -v ' T vigil::host::' symbols.txt; then exit 1; fi

prefix/bin/vigil emit "$here/consumer/heat.vigil" --output program --main
cmake -S program -B program/build -DCMAKE_PREFIX_PATH="$scratch/prefix" -DCMAKE_BUILD_TYPE=None
cmake --build program/build
status=0
program/build/monitor trace.csv || status=$?
((status == 1))
