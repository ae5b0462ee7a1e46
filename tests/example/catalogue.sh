#!/usr/bin/env bash
# Each pattern in one scope gets an example and a counter-example, which `vigil check` agrees with.
#
#   catalogue.sh VIGIL SCOPE
set -uo pipefail

vigil=$1
scope=$2
export VIGIL_NO_CACHE=1
patterns=0
failures=0

# With --fail-on vacuous a vacuous trace has status 1 too, so a violation is told by its mark.
confirm() {
  local sentence=$1 mark=$2 status=$3 output report got
  shift 3
  output=$("$vigil" example -e "$sentence" "$@" 2>&1)
  report=$(grep '^{' <<<"$output" | "$vigil" check -e "$sentence" - --fail-on vacuous 2>&1)
  got=$?
  [[ $got == "$status" && $report == *"$mark"* && $output == *'each trigger and scope occurs'* ]] &&
    return
  printf '%s %s\n%s\n%s\n\n' "$sentence" "$*" "$output" "$report"
  failures=$((failures + 1))
}

while IFS= read -r pattern; do
  patterns=$((patterns + 1))
  confirm "$scope, $pattern." ✓ 0
  confirm "$scope, $pattern." ✗ 1 --violating
done <<'END'
it is always the case that {p}
it is always the case that {p} between 2 and 5
it is never the case that {p}
it is never the case that {p} within 5
{p} eventually holds
{p} eventually holds between 2 and 5
{p} holds after 5
{p} holds in the long run
{p} holds without interruption until {s}
{p} holds without interruption until {s} within 5
{p} holds at most 2 times
{p} holds at most 2 times within 5
{p} holds on at most 2 rows
once {p} it remains so for at least 5
once {p} it remains so for less than 5
once {p} it remains so for at most 5
{p} holds repeatedly
{p} holds repeatedly every 5
if {p} then in response {s}
if {p} then in response {s} between 2 and 5 without {z} in between
if {p} then in response {s} holds continually
if {p} then in response {s} holds continually after 2
if {p} then it must be the case that {s} has occurred
if {p} then it must be the case that {s} has occurred between 2 and 5
if {p} then in response {s} followed by {u}
if {p} then in response {s} within 5 followed by {u} within 5
if {p} followed by {u} have occurred then in response {s}
if {p} followed by {u} without {z} in between have occurred then in response {s} within 5
if {p} then it must have been the case that {s} and afterwards {u} have occurred
if {p} then it must have been the case that {s} and afterwards {u} within 5 have occurred within 5
if {p} and afterwards {u} hold then it must be the case that {s} has occurred
if {p} and afterwards {u} within 5 hold then it must be the case that {s} has occurred within 5
END

echo "$patterns patterns, $failures failures"
((patterns > 0 && failures == 0))
