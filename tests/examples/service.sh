#!/usr/bin/env bash
# usage: service.sh PACKAGE_FOLDER
set -euo pipefail

example=$(cd "$(dirname "$0")/../../examples/service" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

cmake -S "$example" -B "$work" -G Ninja -Dvigil_DIR="$1" \
  -DCMAKE_CXX_FLAGS='-Wall -Wextra -Wconversion -Werror'
cmake --build "$work" --parallel 1

"$work/service" "$work/state" <"$example/before_restart.txt" >"$work/output"
"$work/service" "$work/state" <"$example/after_restart.txt" >>"$work/output"
truncate --size=-1 "$work/state"
"$work/service" "$work/state" </dev/null >>"$work/output" 2>&1 || echo "status $?" >>"$work/output"

diff -u - "$work/output" <<'EOF'
> 1000 ordered
> 4000 paid 2599
> 9000 shipped
> 20000 ordered
> 21000 shipped
violation: PaidFirst, by event 4 at 21000 ms
> 22000 cancelled
> 30000 tick
> 40000 ordered
Settled: 0 violated, 1 pending
PaidFirst: 1 violated, 0 pending
Limit: 0 violated, 0 pending
resumed after 7 events
> 60000 tick
> 75000 tick
violation: Settled, by event 6 at 40000 ms
> 80000 ordered
> 79000 cancelled
monitor: time went back
> 85000 paid 990000
violation: Limit, by event 8 at 85000 ms
Settled: 1 violated, 0 pending
PaidFirst: 1 violated, 0 pending
Limit: 1 violated, 0 pending
service: the saved state is damaged
status 1
EOF
