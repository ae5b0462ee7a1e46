#!/usr/bin/env bash
# Builds the checkout's last commit from its git URL, inside another project, and uses it.
set -euo pipefail

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
scratch=$(realpath "$(mktemp -d)")
trap 'rm -rf "$scratch"' EXIT

root=$(cd "$here/../.." && pwd)
[[ -e $root/.git ]] || exit 77

bash "$here/consume.sh" "$scratch" -DGIT_URL="file://$root" \
  -DGIT_COMMIT="$(git -C "$root" rev-parse HEAD)"
