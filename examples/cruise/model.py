"""Every row that the simulator can give, and which can follow which.

A set of rows is an integer with a bit for each. The rows of one state are adjacent.
"""

from collections import defaultdict
from collections.abc import Iterable
from itertools import compress, product
from typing import Callable, Union

import cruise

Value = Union[str, int]
Rows = int


def rows_at(places: Iterable[int], count: int) -> Rows:
    bits = bytearray(count // 8 + 1)
    for place in places:
        bits[place >> 3] |= 1 << (place & 7)
    return int.from_bytes(bits, "little")


class Model:
    def __init__(self) -> None:
        self.choices = list(product(*cruise.INPUTS.values()))
        self.states = [cruise.State()]
        self.leads_to: list[int] = []  # For each row, the number of the next state.
        numbers = {self.states[0]: 0}
        for state in self.states:  # Breadth first: the list grows as it is read.
            for choice in self.choices:
                after = cruise.step(state, *choice)
                if after not in numbers:
                    numbers[after] = len(self.states)
                    self.states.append(after)
                self.leads_to.append(numbers[after])
        self.count = len(self.leads_to)
        self.all: Rows = (1 << self.count) - 1
        self.first: Rows = (1 << len(self.choices)) - 1
        self.start: Rows = 1 << self.count  # No row, but what comes before the first.
        self.fields = self._fields()
        self._followers: dict[Rows, Rows] = {}

    def _fields(self) -> dict[str, dict[Value, Rows]]:
        width = len(self.choices)
        places: dict[str, dict[Value, list[int]]] = defaultdict(lambda: defaultdict(list))
        for number, state in enumerate(self.states):
            for field, value in cruise.outputs(state).items():
                places[field][value].extend(range(number * width, (number + 1) * width))
        for offset, choice in enumerate(self.choices):
            for field, value in zip(cruise.INPUTS, choice):
                places[field][value].extend(range(offset, self.count, width))
        return {
            field: {value: rows_at(values[value], self.count) for value in sorted(values)}
            for field, values in places.items()
        }

    def where(self, field: str, test: Callable[[Value, Value], bool], value: Value) -> Rows:
        return sum(rows for each, rows in self.fields[field].items() if test(each, value))

    def _digits(self, rows: Rows) -> bytes:
        """A byte for each row, 1 if it is among these."""
        text = format(rows & self.all, f"0{self.count}b")[::-1]
        return text.encode().translate(bytes.maketrans(b"01", b"\0\1"))

    def must_precede(self, rows: Rows) -> Rows:
        """The rows whose next row is one of these, whatever its inputs."""
        digits, width = self._digits(rows), len(self.choices)
        states = [all(digits[at : at + width]) for at in range(0, self.count, width)]
        return rows_at((row for row, to in enumerate(self.leads_to) if states[to]), self.count)

    def may_follow(self, rows: Rows) -> Rows:
        """The rows that can come next after one of these, which may include `start`."""
        if rows not in self._followers:
            reached = set(compress(self.leads_to, self._digits(rows)))
            if rows & self.start:
                reached.add(0)
            places = (state * len(self.choices) for state in reached)
            self._followers[rows] = rows_at(places, self.count) * self.first
        return self._followers[rows]

    def show(self, rows: Rows) -> str:
        """The one of these rows that takes the fewest steps to reach."""
        state, choice = divmod((rows & -rows).bit_length() - 1, len(self.choices))
        row = {
            **cruise.outputs(self.states[state]),
            **dict(zip(cruise.INPUTS, self.choices[choice])),
        }
        return " ".join(f"{field}={value}" for field, value in row.items())
