"""What the records say of their fields. Python drops those docstrings, so they are read from the source."""

import ast
from functools import cache
from importlib import import_module
from inspect import cleandoc, getsource
from itertools import pairwise


def field_docstring(record: type, field: str) -> str:
    """On one line, from the nearest base that has one; empty if none has."""
    bases = (base for base in record.__mro__ if base.__module__.startswith("tui_battle."))
    written = (docstrings_in(base.__module__).get(f"{base.__name__}.{field}") for base in bases)
    return " ".join(next(filter(None, written), "").split())


@cache
def docstrings_in(module: str) -> dict[str, str]:
    """The text under each annotated name: `Name` at the top level, and `Class.name` in a class."""
    body = ast.parse(getsource(import_module(module))).body
    scopes = {"": body} | {f"{node.name}.": node.body for node in body if isinstance(node, ast.ClassDef)}
    found = {}
    for prefix, statements in scopes.items():
        for pair in pairwise(statements):
            match pair:
                case ast.AnnAssign(target=ast.Name(name)), ast.Expr(ast.Constant(str(text))):
                    found[prefix + name] = cleandoc(text)
    return found
