"""Checking a public function's arguments against its annotations.

Only the names in a module's `__all__` are wrapped: the engine calls the bare functions, and a
simulation does not pay for checks.
"""

import functools
import inspect
import os
from collections.abc import Callable, Collection, Iterable, Mapping
from numbers import Number
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, cast, get_args, get_origin, is_typeddict

from sarkad.core.catalogue import Message
from sarkad.core.errors import MisuseError, at

F = TypeVar("F", bound=Callable[..., Any])

# Loose, so that a number out of pandas or any kind of path passes.
_PLAIN: dict[object, tuple[type, ...]] = {
    NoneType: (NoneType,),
    int: (int, Number),
    float: (float, Number),
    str: (str,),
    bytes: (bytes, bytearray, memoryview),
}


def _name(kind: Any) -> str:
    """With its game, if it has one: both games have a `Fighter`."""
    if get_origin(kind) in (Union, UnionType):
        return " | ".join(dict.fromkeys(map(_name, get_args(kind))))
    if get_origin(kind) is Literal:
        return "str"
    game = [part for part in kind.__module__.split(".")[1:2] if part in ("d100", "arena")]
    return ".".join([*game, "None" if kind is NoneType else kind.__name__])


@functools.cache
def _exact(kind: Any) -> tuple[Any, ...]:
    """The types that fit with no further look. Nearly every argument is of one."""
    return get_args(kind) if get_origin(kind) in (Union, UnionType) else (kind,)


def _fits(value: object, kind: Any) -> bool:
    """A collection's members are checked too, and refused by themselves."""
    if type(value) in _exact(kind):
        return True
    origin, parts = get_origin(kind) or kind, get_args(kind)
    if origin in (Union, UnionType):
        return any(_fits(value, part) for part in parts)
    if origin in _PLAIN:
        return isinstance(value, _PLAIN[origin])
    if origin is Literal:
        return isinstance(value, str)  # whoever reads the word knows the nearest one
    if origin is bool:
        return not isinstance(value, str)
    if not isinstance(origin, type) or origin is Any:
        return True
    if origin.__module__.startswith("sarkad"):
        return isinstance(value, dict if is_typeddict(origin) else origin)
    if issubclass(origin, os.PathLike):
        return isinstance(value, os.PathLike)
    if not (parts and issubclass(origin, Iterable)):
        return True
    if origin is Mapping:
        if not isinstance(value, Mapping):
            return hasattr(value, "items")
        value, parts = value.values(), parts[1:]
    # An iterator is not looked into: that would use it up.
    for member in value if isinstance(value, Collection) and not isinstance(value, str) else ():
        expect(member, parts[0])
    return isinstance(value, Iterable) and not isinstance(value, str)


def expect(value: object, kind: Any) -> None:
    if not _fits(value, kind):
        wanted, given = _name(kind), _name(type(value))
        raise MisuseError(Message("expected {wanted}, not {given}.", wanted=wanted, given=given))


def check_fields(owner: Any, *fields: str) -> None:
    """Hold these fields of a dataclass to their annotations."""
    for name in fields:
        _expect_at(name, getattr(owner, name), owner.__dataclass_fields__[name].type)


def _expect_at(place: str, value: object, kind: Any) -> None:
    if type(value) not in _exact(kind):
        with at(place):
            expect(value, kind)


def checked(function: F) -> F:
    """`function`, refusing an argument that its annotation does not allow."""
    code, kinds = function.__code__, function.__annotations__
    positional = code.co_varnames[: code.co_argcount]

    @functools.wraps(function)
    def checking(*args: Any, **keywords: Any) -> Any:
        for name, value in (*zip(positional, args, strict=False), *keywords.items()):
            if name in kinds and type(value) is not kinds[name]:
                _expect_at(name, value, kinds[name])
        return function(*args, **keywords)

    return cast(F, checking)


def check_public(module: dict[str, Any]) -> None:
    """Given a module's `globals()`, make each function of its `__all__` a `checked` one."""
    for name in module["__all__"]:
        if inspect.isfunction(module[name]):
            module[name] = checked(module[name])
            module[name].__module__ = module["__name__"]  # where pickle will look for it
