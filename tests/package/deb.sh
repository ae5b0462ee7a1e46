#!/usr/bin/env bash
# Packs the build folder $1 as a .deb, unpacks that, and uses it.
set -euo pipefail

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
scratch=$(realpath "$(mktemp -d)")
trap 'rm -rf "$scratch"' EXIT

command -v dpkg-deb >/dev/null || exit 77

cd "$scratch"
cpack --config "$1/CPackConfig.cmake" -B "$scratch/packed"
dpkg-deb -x packed/vigil_*.deb root
bash "$here/consume.sh" "$scratch" -DCMAKE_PREFIX_PATH="$scratch/root/usr"

# Each library that a program asks the loader for belongs to a package that the .deb depends on.
depends=$(dpkg-deb --field packed/vigil_*.deb Depends)
echo "Depends: $depends"
objdump -p root/usr/bin/vigil root/usr/lib*/libvigil_*.so | awk '$1 == "NEEDED" { print $2 }' |
  sort -u >needed.txt
[[ -s needed.txt && $depends != *-dev* ]]
while read -r library; do
  owners=$(dpkg-query --search "*/$library" | cut -d: -f1)
  tr -s ', ' '\n' <<<"$depends" | grep -qxF "$owners" || {
    echo "FAILED: no dependency gives $library" >&2
    exit 1
  }
done <needed.txt
