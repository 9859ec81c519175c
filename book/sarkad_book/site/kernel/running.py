"""Running a notebook where some of its packages are missing.

A statement that fails, or would fail later, spoils the names that it sets. The others still run,
so a slider is not lost to a table made with pandas in the cell above.
"""

import ast
import re
from collections.abc import Callable, Iterator
from importlib.util import find_spec
from types import CodeType, ModuleType
from typing import Any

from sarkad_widgets.pages.names import names_in

_MAGIC = re.compile(r"^%(?!%).*", re.MULTILINE)


def reason(error: BaseException) -> str:
    """A missing package's name, or else the error."""
    name = error.name if isinstance(error, ModuleNotFoundError) else None
    return name.partition(".")[0] if name else f"{type(error).__name__}: {error}"


def _changed(statement: ast.stmt) -> Iterator[str]:
    """The objects that it works on: `a` in `a.b = c`, in `a[b] = c` and in `a.b(c)`."""
    for node in ast.walk(statement):
        called = node.value if isinstance(node, ast.Expr) else None
        stored = isinstance(getattr(node, "ctx", None), ast.Store)
        target = called.func if isinstance(called, ast.Call) else node if stored else None
        if isinstance(target, ast.Attribute | ast.Subscript):
            while isinstance(target, ast.Attribute | ast.Subscript):
                target = target.value
            if isinstance(target, ast.Name):
                yield target.id


class Notebook:
    def __init__(self, names: dict[str, Any], display: Callable[[object], object]) -> None:
        self.names, self.display = names, display
        self.spoiled: dict[str, str] = {}
        self.failures: dict[int, str] = {}
        self.used: dict[int, set[str]] = {}

    def run(self, rank: int, source: str) -> None:
        try:
            try:
                statements = ast.parse(source).body
            except SyntaxError:
                statements = ast.parse(_MAGIC.sub("", source)).body
            shows = not source.rstrip().endswith(";")
            for statement in statements:
                self._run(rank, statement, shows and statement is statements[-1])
        except SyntaxError as error:
            self.failures[rank] = reason(error)

    def _run(self, rank: int, statement: ast.stmt, last: bool) -> None:
        if last and isinstance(statement, ast.Expr):
            code = compile(ast.Expression(statement.value), "<cell>", "eval")
        else:
            code = compile(ast.Module([statement], []), "<cell>", "exec")
        names = names_in(code)
        causes = [self.spoiled[name] for name in sorted(names.read) if name in self.spoiled]
        causes += [name for name in sorted(names.later_modules) if name and not find_spec(name)]
        if not (cause := causes[0] if causes else self._attempt(code)):
            self.spoiled = {k: v for k, v in self.spoiled.items() if k not in names.bound}
            self.used.setdefault(rank, set()).update(names.read | names.bound)
            return
        changed = (name for name in _changed(statement) if self._holds_state(name))
        self.spoiled |= dict.fromkeys((*names.bound, *changed), cause)
        if not isinstance(statement, ast.Import | ast.ImportFrom):
            self.failures.setdefault(rank, cause)

    def _holds_state(self, name: str) -> bool:
        return name in self.names and not isinstance(self.names[name], ModuleType | type)

    def _attempt(self, code: CodeType) -> str | None:
        try:
            if (value := eval(code, self.names)) is not None:
                self.display(value)
        except (Exception, SystemExit) as error:
            return reason(error)
        return None

    def frozen(self, is_widget: Callable[[object], bool]) -> dict[int, str]:
        """The cells that cannot be live, and why. A later cell may have failed to wire one up."""
        widgets = {k: cause for k, cause in self.spoiled.items() if is_widget(self.names.get(k))}
        unwired = {
            rank: widgets[name]
            for rank, used in self.used.items()
            for name in sorted(used & widgets.keys())
        }
        return unwired | self.failures
