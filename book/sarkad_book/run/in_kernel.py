"""What `execution` loads into a kernel: values for the prose, and words for what went wrong."""

import ast
import sys
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from difflib import get_close_matches
from fractions import Fraction
from numbers import Real
from traceback import extract_tb
from typing import Any

from sarkad import LANGUAGES, SarkadError, Step, speaking
from sarkad.core.catalogue import N_, Message, _, language, number
from sarkad.core.errors import excerpt
from sarkad.text.chances import percent
from sarkad_widgets import house
from sarkad_widgets.kit import edition

LONGEST_VALUE = 400
_SHARES = {50: N_("half"), 25: N_("a quarter"), 10: N_("a tenth")}
_SIGNS = {
    ast.Eq: "",
    ast.Is: "",
    ast.NotEq: "≠ ",
    ast.IsNot: "≠ ",
    ast.Lt: "< ",
    ast.LtE: "≤ ",
    ast.Gt: "> ",
    ast.GtE: "≥ ",
    ast.In: "∈ ",
    ast.NotIn: "∉ ",
}


def written(thing: Any) -> str:
    """A number in the edition's format, or anything else as it prints."""
    if isinstance(thing, bool) or not isinstance(thing, Real):
        return str(thing)
    text = number(thing if isinstance(thing, int | Fraction) else float(thing))
    mark, gap = (",", "\u00a0") if language() == "fr" else (".", ",")
    units, mark, decimals = text.partition(mark)
    digits = units.lstrip("−")
    return units.removesuffix(digits) + f"{int(digits):,}".replace(",", gap) + mark + decimals


def count(amount: float, one: str, several: str | None = None) -> str:
    is_one = abs(amount) < 2 if language() == "fr" else abs(amount) == 1
    return f"{written(amount)} {one if is_one else several or one + 's'}"


def share(percentage: int) -> str:
    return _(_SHARES[percentage]) if percentage in _SHARES else percent(Fraction(percentage, 100))


def value(steps: Iterable[Step], kind: str) -> int:
    kinds = {step.kind: step.value for step in reversed(list(steps))}
    if kind not in kinds:
        raise SarkadError(Message("this example has no “{kind}” step any more.", kind=kind))
    return kinds[kind]


@dataclass(repr=False)
class _Mismatch:
    """The message of a failed `assert`."""

    sign: str
    expected: object
    actual: object
    note: object

    def __repr__(self) -> str:
        expected, actual = (excerpt(repr(v), LONGEST_VALUE) for v in (self.expected, self.actual))
        text = _(
            "this example no longer holds: expected {expected}, got {actual}.",
            expected=self.sign + expected,
            actual=actual,
        )
        return f"{text} {self.note}".strip()


class _Asserts(ast.NodeTransformer):
    """Makes each `assert` say its values, which are still worked out only once."""

    def visit_Assert(self, node: ast.Assert) -> list[ast.stmt]:
        test = node.test
        if isinstance(test, ast.BoolOp) and isinstance(test.op, ast.And):
            parts = (ast.copy_location(ast.Assert(each, node.msg), node) for each in test.values)
            return [statement for part in parts for statement in self.visit_Assert(part)]

        def kept(name: str, value: ast.expr) -> ast.expr:
            return ast.NamedExpr(ast.Name(name, ast.Store()), value)

        sign, expected = "", "True"
        if isinstance(test, ast.Compare) and len(test.ops) == 1:
            sign, expected = _SIGNS[type(test.ops[0])], "_expected_"
            test.left = kept("_actual_", test.left)
            test.comparators = [kept(expected, test.comparators[0])]
        elif isinstance(test, ast.Compare) and len(test.ops) == 2:
            sign, expected = "", f"{ast.unparse(test)!r}"
            test.comparators[0] = kept("_actual_", test.comparators[0])
        elif isinstance(test, ast.UnaryOp) and isinstance(test.op, ast.Not):
            expected, test.operand = "False", kept("_actual_", test.operand)
        else:
            node.test = kept("_actual_", test)
        note = ast.unparse(node.msg) if node.msg else "''"
        own = f"__import__('sys').modules[{__name__!r}]"
        call = f"{own}._Mismatch({sign!r}, {expected}, _actual_, ({note}))"
        node.msg = ast.parse(call, mode="eval").body
        for part in ast.walk(node.msg):
            ast.copy_location(part, node)
        return [ast.fix_missing_locations(node)]


def _shell() -> Any:
    return sys.modules["IPython"].get_ipython()


def prepare() -> None:
    _shell().ast_transformers.append(_Asserts())


def _cause(error: BaseException, names: Mapping[str, object]) -> object:
    if isinstance(error, SarkadError):
        return error
    if isinstance(error, AssertionError) and error.args and isinstance(error.args[0], _Mismatch):
        return error.args[0]
    if isinstance(error, SyntaxError):
        return Message("Python cannot read this line ({detail}).", detail=error.msg)
    if isinstance(error, NameError | AttributeError | ModuleNotFoundError) and error.name:
        known = dir(error.obj) if isinstance(error, AttributeError) else list(names)
        for near in get_close_matches(error.name, set(known) - {error.name}, n=1, cutoff=0.7):
            return Message(
                "“{word}” is unknown. Did you mean “{near}”?", word=error.name, near=near
            )
        return Message("“{word}” is unknown.", word=error.name)
    detail = ": ".join(filter(None, [type(error).__name__, excerpt(error, LONGEST_VALUE)]))
    return Message("this code failed ({detail}).", detail=detail)


def _mistake(error: BaseException, names: Mapping[str, object], line: str) -> dict[str, str]:
    """In each language."""
    texts = {}
    for lang in LANGUAGES:
        with speaking(lang):
            texts[lang] = f"{_cause(error, names)}\n    {line.strip()}".strip()
    return texts


def last_mistake() -> dict[str, str]:
    """Why the latest cell failed, and on which of its lines."""
    error, shell = sys.last_value, _shell()
    assert error
    frames = extract_tb(error.__traceback__)
    own = (frame.line for frame in frames if shell.compile.format_code_name(frame.filename))
    line = error.text if isinstance(error, SyntaxError) else next(own, "")
    return _mistake(error, shell.user_ns, line or "")


def _text(expression: str, names: dict[str, Any], numbers: Mapping[str, int]) -> str:
    tree = ast.parse(expression, mode="eval")
    for name in (node.id for node in ast.walk(tree) if isinstance(node, ast.Name)):
        if name in numbers and not (type(names[name]) is int and names[name] == numbers[name]):
            both = Message("“{name}” is a house number. Rename the cell's variable.", name=name)
            raise SarkadError(both)
    return written(eval(compile(tree, "<prose>", "eval"), names))


def evaluate(expressions: list[str]) -> list[object]:
    """For each expression its value, or else its mistake in each language."""
    numbers = asdict(house.numbers())
    helpers = {each.__name__: each for each in (count, share, percent, value, house.is_original)}
    names = {**helpers, **numbers, **_shell().user_ns}
    results: list[object] = []
    for expression in expressions:
        try:
            with speaking(edition.current()):
                results.append(_text(expression, names, numbers))
        except Exception as error:
            results.append(_mistake(error, names, f"{{eval}}`{expression}`"))
    return results
