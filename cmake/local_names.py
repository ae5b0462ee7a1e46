"""Checks the file-local names of the sources that a build joins. Usage: local_names.py BUILD

A compiler sees only the files that share a unit today, and takes two functions of one name for
overloads without a word. This looks at whole targets. It also finds unused names, which clang and
clang-tidy report only in a unit's main file. It relies on the layout that clang-format gives.
"""

from __future__ import annotations

import json
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

NOT_CODE = re.compile(
    r"""//[^\n]*|/\*.*?\*/|R"(\w*)\(.*?\)\1"|"(?:\\.|[^"\\\n])*"|(?<!\w)'(?:\\.|[^'\\\n])+'""",
    re.DOTALL,
)
OPENING = re.compile(r"(?:inline )?namespace ?([\w:]*) \{$")
TYPE = re.compile(r"(?:struct|class|union|enum class|enum|concept) (\w+)(?: final)?(?: [:{=]|;)")
ALIAS = re.compile(r"(?:__extension__ )?(?:using|namespace) (?:[\w:]*::)?(\w+)(?: =|;)")
CONSTANT = re.compile(r"constexpr |const [^(]*[={]")
DECLARATOR = re.compile(r"[\w:\s*&]*?[\s*&](\w+)(?:\(| =|\{|\[|;|$)")
ARGUMENTS = re.compile(r"<[^<>]*>|\[\[.*?\]\]")
NO_DECLARATION = re.compile(r"[^\w\[]|using |template |requires |return |[A-Z_]+\(|.*\boperator\b")


@dataclass(frozen=True)
class Name:
    word: str
    space: str
    local: bool
    path: Path
    line: int
    text: str  # The first line of its declaration.
    alias: str  # An alias may be repeated, if it means the same each time.

    def place(self) -> str:
        return f"{self.path}:{self.line}"


@cache
def code_of(path: Path) -> str:
    return NOT_CODE.sub(lambda found: "\n" * found[0].count("\n"), path.read_text())


def declared_by(line: str) -> str | None:
    if found := TYPE.match(line) or ALIAS.match(line):
        return found[1]
    if NO_DECLARATION.match(line):
        return None
    while ARGUMENTS.search(line):
        line = ARGUMENTS.sub("", line)
    found = DECLARATOR.match(line)
    return found[1] if found else None


@cache
def names_in(path: Path) -> list[Name]:
    """What the file declares in namespaces, where clang-format indents nothing."""
    names: list[Name] = []
    spaces: list[str] = []
    lines = zip(code_of(path).split("\n"), path.read_text().split("\n"))
    for number, (code, text) in enumerate(lines, 1):
        line = code.rstrip()
        if opening := OPENING.match(line):
            spaces.append(opening[1])
        elif line == "}" and "// namespace" in text:
            spaces.pop()
        elif word := declared_by(line):
            alias = line if ALIAS.match(line) else ""
            if alias.startswith("using ") and "=" in alias and "" in spaces:
                alias += " unnamed"  # It would shadow the same alias in the namespace around it.
            local = "" in spaces or bool(alias) or bool(CONSTANT.match(line))
            space = "::".join(filter(None, spaces))
            names.append(Name(word, space, local, path, number, line, alias))
    return names


@cache
def bare_words(path: Path) -> set[str]:
    """The words that the file does not qualify, and that are called or begin with a capital."""
    return set(re.findall(r"(?<![\w.:])(?<!->)(\w+(?=\()|k?[A-Z]\w*)", code_of(path)))


@cache
def inner_names(path: Path) -> set[str]:
    """The aliases and constants that the file declares within a function or a class."""
    inner = r"^ +(?:using (\w+) =|(?:constexpr|const) [^=(]* (k[A-Z]\w*)\b ?[=\[{])"
    return {"".join(found) for found in re.findall(inner, code_of(path), re.MULTILINE)}


@cache
def headers_of(path: Path, build: Path) -> set[Path]:
    """The project's headers that the file includes directly."""
    found: set[Path] = set()
    for name in re.findall(r'^#include "(.*)"', path.read_text(), re.MULTILINE):
        roots = [*path.parents[:3], build / "include" / name.removeprefix("vigil/").split("/")[0]]
        found.update((root / name).resolve() for root in roots if (root / name).is_file())
    return found


def visible_in(source: Path, build: Path) -> Iterator[Name]:
    seen: set[Path] = set()
    waiting = [source]
    while waiting:
        fresh = headers_of(waiting.pop(), build) - seen
        seen |= fresh
        waiting += fresh
    for header in sorted(seen):
        yield from names_in(header)


def within(inner: str, outer: str) -> bool:
    return not outer or f"{inner}::".startswith(f"{outer}::")


@cache
def lies_in(source: Path, space: str) -> bool:
    opened = re.findall(r"^namespace ([\w:]+) \{", code_of(source), re.MULTILINE)
    return any(within(inner, space) for inner in [*opened, ""])


def reaches(source: Path, name: Name) -> bool:
    """Whether the bare word may mean the name. A function may be found through its arguments."""
    directive = f"using namespace {name.space.split('::')[-1]};"
    return name.word.islower() or lies_in(source, name.space) or directive in code_of(source)


def is_unused(name: Name) -> bool:
    """The compiler passes over these kinds in a file that is included."""
    watched = name.text.startswith(("const ", "constexpr ", "inline ", "namespace "))
    return watched and len(re.findall(rf"\b{name.word}\b", code_of(name.path))) == 1


def are_same(name: Name, other: Name) -> bool:
    """Whether the name is an alias for the other, or for what that is an alias for."""
    spelling = f"{other.space.split('::')[-1]}::{other.word};"
    return bool(name.alias) and (name.alias == other.alias or name.alias.endswith(spelling))


def faults_between(name: Name, source: Path, shared: list[Name]) -> Iterator[str]:
    """What a file-local name could do to another source, whose headers declare `shared`."""
    own = [other for other in names_in(source) if other.word == name.word and other.local]
    for other in own:
        if not are_same(name, other):
            yield f"is also declared at {other.place()}"
    if name.word in inner_names(source):
        yield f"would be shadowed in {source}"
    if not own and name.word in bare_words(source):
        for other in shared:
            if reaches(source, other) and not are_same(name, other):
                yield f"could be taken for that of {other.path}"


def faults_in(sources: list[Path], build: Path) -> Iterator[str]:
    names = [name for source in sources for name in names_in(source) if name.local]
    yield from (f"{name.place()}: '{name.word}' is not used" for name in names if is_unused(name))
    types: dict[tuple[str, str], Name] = {}
    for source in sources:
        if re.search(r"^# *define ", code_of(source), re.MULTILINE):
            yield f"{source}: it defines a macro; run cmake again, to compile it alone"
        shared: dict[str, list[Name]] = defaultdict(list)
        for name in visible_in(source, build):
            shared[name.word].append(name)
            if TYPE.match(name.text) and "{" in name.text:
                first = types.setdefault((name.space, name.word), name)
                if first.path != name.path:
                    yield f"{name.place()}: '{name.word}' is also defined at {first.place()}"
        for name in names:
            if name.path != source and lies_in(source, name.space):
                for fault in faults_between(name, source, shared[name.word]):
                    yield f"{name.place()}: '{name.word}' {fault}"


def joined_sources(build: Path) -> dict[str, list[Path]]:
    targets: dict[str, list[Path]] = defaultdict(list)
    for command in json.loads((build / "compile_commands.json").read_text()):
        unit = Path(command["file"]).resolve()
        if unit.parent.parent == build / "unity":
            targets[unit.parent.name] += map(Path, re.findall(r'"(.*)"', unit.read_text()))
    return targets


def main() -> int:
    build = Path(sys.argv[1]).resolve()
    targets = joined_sources(build).values()
    faults = sorted({fault for sources in targets for fault in faults_in(sources, build)})
    for fault in faults:
        print(fault)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
