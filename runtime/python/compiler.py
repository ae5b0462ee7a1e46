# Runs inside the embedded interpreter: makes functions of expressions, and converts rare values.
import sys

sys.dont_write_bytecode = True

import ast
import builtins
import collections.abc
import io
import numbers
import os
import signal

# The first import of that module takes SIGINT, whoever makes it.
if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
    signal.signal(signal.SIGINT, signal.SIG_DFL)

# Standard output is the report's, and standard input may be a trace.
if sys.stderr:
    raw = io.FileIO(2, "w", closefd=False)
    sys.stderr = io.TextIOWrapper(raw, "utf-8", "backslashreplace", write_through=True)
sys.stdout = sys.__stdout__ = sys.stderr
sys.stdin = sys.__stdin__ = io.StringIO()

FILE = "<specification>"
imported = {"__builtins__": builtins, "__name__": "specification"}


class Record(dict):
    """Both r.x and r['x'] give a member, or None. A member hides a method of the same name."""

    __slots__ = ()

    def __getattribute__(self, name):
        if name in self or not (name.startswith("_") or hasattr(dict, name)):
            return self[name]
        return dict.__getattribute__(self, name)

    def __missing__(self, name):
        return None


def path_of(node):
    """('t', 'v1') for t.v1 or t['v1']; None for what is not a name with members."""
    if isinstance(node, ast.Name):
        return (node.id,)
    if isinstance(node, ast.Attribute):
        member = node.attr
    elif isinstance(node, ast.Subscript) and isinstance(node.slice, ast.Constant):
        member = node.slice.value
    else:
        return None
    owner = path_of(node.value)
    return owner and owner + (member,)


def names_in(nodes, kind, attribute):
    return {getattr(n, attribute) for node in nodes for n in ast.walk(node) if isinstance(n, kind)}


class Binder(ast.NodeTransformer):
    """Replaces each use of a parameter by a plain name, so that a call builds no row."""

    def __init__(self, parameters, own):
        self.parameters = parameters
        self.own = own  # The names that the expression binds at this point.

    def visit(self, node):
        path = path_of(node)
        if not path or path[0] in self.own:
            return super().visit(node)
        if path in self.parameters:
            return ast.copy_location(ast.Name(self.parameters[path], ast.Load()), node)
        if len(path) > 1:
            return super().visit(node)
        name = path[0]
        if any(name == other[0] for other in self.parameters):
            raise NameError(f"'{name}' is a row, so name one of its fields, as in {name}.time")
        if name not in imported and not hasattr(builtins, name):
            raise NameError(f"name '{name}' is not defined")
        return node

    def inside(self, names):
        return Binder(self.parameters, self.own | names)

    def visit_Lambda(self, node):
        names = names_in([node.args], ast.arg, "arg")
        node.args = self.visit(node.args)
        node.body = self.inside(names).visit(node.body)
        return node

    def visit_ListComp(self, node):
        # Only the first iterable is worked out in the scope around.
        first = node.generators[0]
        iterable, first.iter = self.visit(first.iter), ast.Constant(None)
        targets = [generator.target for generator in node.generators]
        self.inside(names_in(targets, ast.Name, "id")).generic_visit(node)
        first.iter = iterable
        return node

    visit_SetComp = visit_DictComp = visit_GeneratorExp = visit_ListComp


def parse(text):
    try:
        return ast.parse(text.strip(), FILE, "eval").body
    except SyntaxError:
        if "\n" not in text.strip():
            raise
    return ast.parse(f"({text}\n)", FILE, "eval").body


def add_folder(folder):
    sys.path.insert(0, folder)


def run_import(statement):
    exec(compile(statement, FILE, "exec"), imported)


def make_function(text, uses):
    names = [f"<{position}>" for position in range(len(uses))]  # No text can spell these.
    parameters = {path_of(parse(use)): name for use, name in zip(uses, names)}
    body = parse(text)
    assigned = {n.target.id for n in ast.walk(body) if isinstance(n, ast.NamedExpr)}
    for path in parameters:
        if path[0] in assigned:
            raise SyntaxError(f"cannot assign to '{path[0]}', which the specification binds")
    tree = ast.parse("lambda: None", FILE, "eval")
    tree.body.args.args = [ast.arg(name) for name in names]
    tree.body.body = Binder(parameters, assigned).visit(body)
    function = eval(compile(ast.fix_missing_locations(tree), FILE, "eval"), imported)
    if function.__code__.co_flags & 0x20:  # CO_GENERATOR, whose result would always be true.
        raise SyntaxError("'yield' outside function")
    return function


def plain(value):
    """The same value as a None, bool, int, float, str, list or dict, and not of a subclass."""
    if isinstance(value, str):
        return str.__str__(value)
    if isinstance(value, numbers.Integral):
        return int(value)
    if isinstance(value, dict):
        return dict(dict.items(value))
    if isinstance(value, collections.abc.Mapping):
        return dict(value)
    if isinstance(value, numbers.Real):
        return float(value)
    if hasattr(type(value), "tolist"):  # The arrays and bools of numpy.
        return value.tolist()
    if isinstance(value, collections.abc.Iterable) and not isinstance(value, (bytes, bytearray)):
        return list(value)
    if hasattr(type(value), "__float__") and not isinstance(value, numbers.Complex):
        return float(value)
    raise TypeError(f"a specification has no value of the type {type(value).__name__}")


def describe(error, traceback):
    name = type(error).__name__
    is_ours = isinstance(error, SyntaxError) and error.filename in (FILE, None)
    words = error.msg if is_ours else str(error)
    text = f"{name}: {words}" if words else name
    place = ""
    while traceback:
        file = traceback.tb_frame.f_code.co_filename
        if not file.startswith("<") and not file.startswith(os.path.dirname(os.__file__) + os.sep):
            place = f" (at {os.path.basename(file)}:{traceback.tb_lineno})"
        traceback = traceback.tb_next
    return text + place
