#!/usr/bin/env bash
# usage: firmware.sh PACKAGE_FOLDER
set -euo pipefail

example=$(cd "$(dirname "$0")/../../examples/firmware" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

cmake -S "$example" -B "$work" -G Ninja --toolchain cortex-m3.cmake -Dvigil_DIR="$1"
cmake --build "$work" --parallel 1

# The limit only keeps a hung image from hanging the tests.
timeout 120 "$example/run.sh" "$work/firmware.elf" </dev/null >"$work/output"
# The motor overheats 50 ms before the clock wraps, and the first sample past the deadline is 110 ms
# after that.
diff -u - "$work/output" <<'EOF'
at 60 ms: Trips failed for the sample at 4294967246 ms
Pressure holds
Interlock holds
Ramp holds
Starts holds
Stops holds
Trips is violated
Rests holds
Primed holds
Latches holds
Delivers holds
EOF

arm-none-eabi-nm --demangle "$work/firmware.elf" >"$work/symbols"
grep -q 'pump::' "$work/symbols" # A stripped image would pass what follows.
heap='alloc|sbrk|\b_?free|operator (new|delete)'
floats='__aeabi_(c?[df]|u?[il]2[df])|__[a-z]+[sd]f[0-9a-z]*$'
if grep -E "$heap|$floats" "$work/symbols"; then
  echo "the image links these heap or floating-point routines" >&2
  exit 1
fi
