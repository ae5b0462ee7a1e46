#!/usr/bin/env python3
"""A car with a cruise control, as a rig for `vigil mine --run`. A step is one second."""

import json
import sys
from typing import NamedTuple

INPUTS = {
    "button": ["none", "power", "set", "resume", "cancel"],
    "pedal": ["none", "gas", "brake"],
}
LAMPS = {
    "off": "dark",
    "standby": "white",
    "suspended": "white",
    "engaging": "green",
    "cruising": "green",
    "override": "green",
    "lockout": "amber",
}

# All in km/h.
TOP_SPEED = 160
SLOWEST_SET, FASTEST_SET = 40, 120
SLOWEST_RESUME = 30
OVERSPEED, RECOVERY = 140, 100


class State(NamedTuple):
    mode: str = "off"
    speed: int = 0
    set_speed: int = 0  # A multiple of ten, or 0 for none.


def next_mode(state: State, button: str, pedal: str) -> str:
    mode, speed, _ = state
    if mode == "off":
        return "standby" if button == "power" else "off"
    if mode == "lockout":  # No button works until the car has slowed down.
        return "standby" if speed <= RECOVERY else "lockout"
    if mode == "override" and speed > OVERSPEED:
        return "lockout"
    if button == "power":
        return "off"
    if mode in ("standby", "suspended"):
        sets = button == "set" and SLOWEST_SET <= speed <= FASTEST_SET
        resumes = button == "resume" and mode == "suspended"
        if sets or (resumes and SLOWEST_RESUME <= speed <= FASTEST_SET):
            return "engaging"
        return mode
    if button == "cancel" or pedal == "brake":
        return "suspended"
    return "override" if pedal == "gas" else "cruising"


def next_speed(state: State, pedal: str) -> int:
    if pedal == "gas":
        change = 6
    elif pedal == "brake":
        change = -9
    elif state.mode == "cruising":
        change = max(-2, min(3, state.set_speed - state.speed))
    else:
        change = -1
    return max(0, min(TOP_SPEED, state.speed + change))


def step(state: State, button: str, pedal: str) -> State:
    mode = next_mode(state, button, pedal)
    set_speed = state.set_speed
    if mode in ("off", "lockout"):
        set_speed = 0
    elif mode == "engaging" and button == "set":
        set_speed = (state.speed + 5) // 10 * 10
    return State(mode, next_speed(state, pedal), set_speed)


def outputs(state: State) -> dict[str, object]:
    return {**state._asdict(), "lamp": LAMPS[state.mode]}


def main() -> None:
    print(json.dumps({"protocol": 1, "inputs": INPUTS}), flush=True)
    state, time = State(), 0
    for line in sys.stdin:
        message = json.loads(line)
        if "reset" in message:
            state, time = State(), 0
            continue
        print(json.dumps({"time": time, **outputs(state)}), flush=True)
        state, time = step(state, **message["step"]), time + 1


if __name__ == "__main__":
    main()
