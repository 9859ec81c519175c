"""Running a notebook where some of its packages, or of its cells, are missing.

A statement that fails, or would fail later, spoils the names that it sets. The others still run,
so a slider is not lost to a table made with pandas in the cell above.
"""

import ast
import builtins
import re
from collections.abc import Callable, Iterator
from importlib import import_module
from inspect import CO_COROUTINE
from types import CodeType, FunctionType, ModuleType
from typing import Any, NamedTuple

from sarkad_book.site.kernel import needs
from sarkad_widgets.pages.names import Names, names_in

_MAGIC = re.compile(r"^([ \t]*)(%%?[a-z]\w*|!).*", re.MULTILINE)
_TIMED = re.compile(r"^([ \t]*)%%?time\b[ \t]*", re.MULTILINE)
# These magics may set any name.
_LOADS = re.compile(r"^[ \t]*(%run|%store)\b", re.MULTILINE)
# A callback has no keyboard, and none of the files beside its notebook.
_NO_CALLBACK_CAN = {"input", "open"}


def reason(error: object) -> str:
    """A missing package's name, or else the error."""
    name = error.name if isinstance(error, ModuleNotFoundError) else None
    return name.partition(".")[0] if name else f"{type(error).__name__}: {error}"


def _parse(source: str) -> list[ast.stmt]:
    """Without IPython's magics, but with the code that `%time` would run."""
    try:
        return ast.parse(source).body
    except SyntaxError:
        return ast.parse(_MAGIC.sub(r"\1pass", _TIMED.sub(r"\1", source))).body


def _compiled(statement: ast.stmt, shown: bool = False) -> CodeType:
    """If it is `shown`, an expression gives its value."""
    flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
    code: CodeType = (
        compile(ast.Expression(statement.value), "<cell>", "eval", flags)
        if shown and isinstance(statement, ast.Expr)
        else compile(ast.Module([statement], []), "<cell>", "exec", flags)
    )
    return code


def _read_later(code: CodeType) -> set[str]:
    """The names that its functions read when they are called."""
    inner = (each for each in code.co_consts if isinstance(each, CodeType))
    return {name for each in inner for name in names_in(each, nested=True).read}


class _Done(NamedTuple):
    rank: int
    names: Names
    read_later: set[str]


class Notebook:
    """`shown_errors` fills with those that an `Output` keeps from its cell."""

    def __init__(
        self,
        names: dict[str, Any],
        display: Callable[[object], object],
        widget: type,
        shown_errors: list[object],
    ) -> None:
        self.names, self.display, self.widget = names, display, widget
        self.shown_errors = shown_errors
        self.spoiled: dict[str, str] = {}
        self.failures: dict[int, str] = {}
        self.done: list[_Done] = []
        self.unseen = ""  # why a name may be missing that no statement is seen to set

    def run(self, rank: int, source: str, catches: bool = False) -> None:
        """A cell that `catches` an error under Jupyter may do so here."""
        if magic := re.match(r"\s*(%%(?!time\b)\w+)", source):
            return self.leave_out(rank, source, magic[1])
        if loads := _LOADS.search(source):
            self.unseen = loads[1]
        try:
            statements = _parse(source)
            shows = not source.rstrip().endswith(";")
            for statement in statements:
                self._run(rank, statement, shows and statement is statements[-1], catches)
        except SyntaxError as error:
            self.leave_out(rank, source, reason(error))

    def leave_out(self, rank: int, source: str, cause: str) -> None:
        """Spoil all that this cell would have set."""
        self.failures[rank] = cause
        if _LOADS.search(source):
            self.unseen = cause
        try:
            for statement in _parse(source):
                self._spoil(statement, names_in(_compiled(statement)), cause)
        except SyntaxError:  # it could have set any name in it
            self.spoiled |= dict.fromkeys(re.findall(r"\w+", source), cause)

    def _run(self, rank: int, statement: ast.stmt, last: bool, catches: bool) -> None:
        if isinstance(statement, ast.Import) and len(statement.names) > 1:
            for alias in statement.names:  # `import math, threading` spoils only the second
                self._run(rank, ast.copy_location(ast.Import([alias]), statement), False, catches)
            return
        code = _compiled(statement, last)
        names = names_in(code)
        cause = next(self._obstacles(statement, code, names), None) or self._attempt(code, catches)
        if not cause:
            self.spoiled = {k: v for k, v in self.spoiled.items() if k not in names.bound}
            self.done.append(_Done(rank, names, _read_later(code)))
            return
        self._spoil(statement, names, cause)
        if not isinstance(statement, ast.Import | ast.ImportFrom):
            self.failures.setdefault(rank, cause)

    def _obstacles(self, statement: ast.stmt, code: CodeType, names: Names) -> Iterator[str]:
        yield from (self.spoiled[name] for name in sorted(names.read) if name in self.spoiled)
        yield from needs.unusable(statement)
        if code.co_flags & CO_COROUTINE:
            yield "await"
        yield from sorted(_read_later(code) & _NO_CALLBACK_CAN - {*self.names, *names.bound})
        for module in sorted(filter(None, names.later_modules)):
            try:
                import_module(module)
            except ImportError:
                yield module

    def _spoil(self, statement: ast.stmt, names: Names, cause: str) -> None:
        if isinstance(statement, ast.ImportFrom) and statement.names[0].name == "*":
            self.unseen = cause
        touched = [*filter(self._holds_state, needs.changed(statement))]
        touched += filter(self._is_widget, needs.handed_over(statement))
        # A call on a line of its own is there for what the function changes.
        call = statement.value if isinstance(statement, ast.Expr) else None
        if isinstance(call, ast.Call) and isinstance(call.func, ast.Name):
            function = self.names.get(call.func.id)
            if isinstance(function, FunctionType) and function.__globals__ is self.names:
                inside = names_in(function.__code__, nested=True)
                touched += [*inside.bound, *filter(self._is_widget, inside.read)]
        self.spoiled |= dict.fromkeys((*names.bound, *touched), cause)

    def _holds_state(self, name: str) -> bool:
        return name in self.names and not isinstance(self.names[name], ModuleType | type)

    def _is_widget(self, name: str) -> bool:
        return isinstance(self.names.get(name), self.widget)

    def _attempt(self, code: CodeType, catches: bool) -> str | None:
        self.shown_errors.clear()
        try:
            if (value := eval(code, self.names)) is not None:
                self.display(value)
        except (Exception, SystemExit) as error:
            return reason(error)
        unexpected = (e for e in self.shown_errors if not catches or isinstance(e, ImportError))
        return next(map(reason, unexpected), None)

    def frozen(self) -> dict[int, str]:
        """The cells that cannot be live, and why.

        A later cell may have failed to wire up a widget, or to set what a callback reads.
        """
        stale = {name: cause for name, cause in self.spoiled.items() if self._is_widget(name)}
        known = {*self.names, *dir(builtins), *(n for d in self.done for n in d.names.bound)}
        frozen: dict[int, str] = {}
        waiting = self.done
        while True:
            sound = []
            for done in waiting:
                rank, names, read_later = done
                causes = [self.spoiled.get(name) for name in sorted(read_later)]
                causes += [self.unseen] if read_later - known else []
                causes += [stale.get(name) for name in sorted(names.read | names.bound)]
                if cause := next(filter(None, causes), None):
                    frozen.setdefault(rank, cause)
                    stale |= dict.fromkeys(filter(self._carries, names.bound), cause)
                else:
                    sound.append(done)
            if len(sound) == len(waiting):
                return frozen | self.failures
            waiting = sound

    def _carries(self, name: str) -> bool:
        """Whether it may hold on to a widget or a callback, which a number does not."""
        return not isinstance(self.names.get(name), ModuleType | int | float | str)
