#!/bin/sh
# usage: run.sh IMAGE
exec qemu-system-arm -machine mps2-an385 -nodefaults -nic none -display none -monitor none \
  -chardev stdio,id=out -semihosting-config enable=on,target=native,chardev=out -kernel "$1"
