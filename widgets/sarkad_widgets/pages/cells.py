"""Running a calculator's cell with no kernel around it."""

import ast
from typing import Any

from sarkad_widgets.kit import edition
from sarkad_widgets.panel import Panel


def run_calculator(source: str, lang: str) -> Panel:
    """The panel on the last line of `source`, which is a cell of the book and so trusted."""
    *statements, last = ast.parse(source).body
    if not isinstance(last, ast.Expr):
        raise TypeError("the last line shows nothing")
    names: dict[str, Any] = {}
    with edition.running(lang):
        exec(compile(ast.Module(statements, []), "<cell>", "exec"), names)
        panel = eval(compile(ast.Expression(last.value), "<cell>", "eval"), names)
    if not isinstance(panel, Panel):
        raise TypeError(f"{type(panel).__name__} is not a Panel")
    return panel
