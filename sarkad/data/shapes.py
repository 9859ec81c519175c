"""Readers of plain data, made from a class's annotations. An error says where it is."""

import inspect
from collections.abc import Callable, Collection, Mapping
from datetime import date
from types import NoneType
from typing import Any, Literal, TypeVar, get_args, get_origin

from sarkad.core import bounds
from sarkad.core.catalogue import Message
from sarkad.core.errors import MalformedError, at
from sarkad.core.fields import Fields, flag, keyed, keyword, listed, optional_name

T = TypeVar("T")
Reader = Callable[[Any], T]


def text(value: object) -> str:
    if not isinstance(value, str):
        raise MalformedError(Message("expected text."))
    return value


def word(choices: Collection[bounds.Word]) -> Reader[bounds.Word]:
    return lambda value: keyword(value, choices)


def optional(read: Reader[T]) -> Reader[T | None]:
    return lambda value: None if value is None else read(value)


def several(read: Reader[T]) -> Reader[tuple[T, ...]]:
    def entry(number: int, value: object) -> T:
        with at(Message("entry {number}", number=number)):
            return read(value)

    return lambda values: tuple(entry(*each) for each in enumerate(listed(values), 1))


def by_key(read: Reader[T]) -> Reader[dict[str, T]]:
    return lambda values: {key: read(value) for key, value in keyed(values).items()}


_SIMPLE: dict[type, Reader[Any]] = {
    bool: flag,
    int: bounds.whole,
    str: text,
    date: date.fromisoformat,
}


def _reader(kind: Any) -> Reader[Any]:
    origin, parts = get_origin(kind), get_args(kind)
    if origin is Literal:
        return word(parts)
    if NoneType in parts:
        return optional(_reader(parts[0]))
    if origin is tuple:
        return several(_reader(parts[0]))
    if origin is Mapping:
        return by_key(_reader(parts[1]))
    return _SIMPLE.get(kind) or (row if issubclass(kind, tuple) else table)(kind)


def fields_of(cls: Callable[..., object], **readers: Reader[Any]) -> dict[str, Reader[Any]]:
    """A reader for each field of a dataclass or a named tuple. `readers` replace the usual ones."""
    readers = {"name": optional_name} | readers
    fields = inspect.signature(cls).parameters.items()
    return {key: readers.get(key) or _reader(each.annotation) for key, each in fields}


def table(cls: Callable[..., T], *, defaults: bool = True, **readers: Reader[Any]) -> Reader[T]:
    """An instance, from its fields by name. Without `defaults`, every field must be given."""
    fields, readers = inspect.signature(cls).parameters, fields_of(cls, **readers)
    needed = {key for key, each in fields.items() if each.default is each.empty or not defaults}

    def read(data: object) -> T:
        given = Fields(data, readers)
        keys = (key for key in readers if key in needed or key in given)
        return cls(**{key: given.need(key, readers[key]) for key in keys})

    return read


def row(cls: Callable[..., T], **readers: Reader[Any]) -> Reader[T]:
    """The same from its fields in order, which is how JSON writes a named tuple."""
    keys, read = list(inspect.signature(cls).parameters), table(cls, defaults=True, **readers)
    return lambda data: read(dict(zip(keys[: len(listed(data))], data, strict=True)))


def as_json(value: Any) -> Any:
    """What `row` and the others read, and what a trip through JSON leaves unchanged."""
    if isinstance(value, Mapping):
        return {key: as_json(each) for key, each in value.items()}
    if isinstance(value, tuple):
        return [as_json(each) for each in value]
    return value.isoformat() if isinstance(value, date) else value
