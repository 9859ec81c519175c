"""The keywords that a panel takes: one for each of its fields."""

from collections.abc import Collection, Mapping
from numbers import Number

from sarkad.core import bounds
from sarkad.core.catalogue import Message
from sarkad.core.errors import MisuseError, at, unknown
from sarkad_widgets.kit.form import Form

# What a field may hold: one of some words, or anything that can be typed.
Words = Collection[str] | None
# By the field's name. One that ends with `*` stands for every name that starts that way.
Fields = Mapping[str, Words]
TICKS = ("True", "False")


def as_typed(panel: type, given: Mapping[str, object], drawn: str = "") -> dict[str, str]:
    """`given` as text, checked against the class's own `FIELDS`: a subclass may add others.

    A field that is in the `drawn` page is known, whether or not it is listed.
    """
    fields: Fields | None = vars(panel).get("FIELDS")
    if fields is not None:
        with at(panel.__name__):
            for name, value in given.items():
                if name in fields or f' name="{name}"' not in drawn:
                    _check(fields, name, value)
    return {name: str(value) for name, value in given.items()}


def check_choices(panel: type, given: Mapping[str, object], form: Form) -> None:
    """`form` has just been drawn with the `given` values, and would pass over one not on offer."""
    for name, value in given.items():
        options = {each.value: each for each in form.asked.get(name, ())}
        with at(panel.__name__), at(name):
            if options and (refusal := options[bounds.one_of(str(value), options)].refusal):
                raise MisuseError(refusal)


def _check(fields: Fields, name: str, value: object) -> None:
    families = tuple(each[:-1] for each in fields if each.endswith("*"))
    if name not in fields and not name.startswith(families):
        cause = Message("“{word}” is unknown: this panel has no fields.", word=name)
        raise MisuseError(unknown(name, fields).cause if fields else cause)
    with at(name):
        if (words := fields.get(name)) is not None:
            bounds.one_of(str(value), words)
        elif not isinstance(value, str | Number):
            raise MisuseError(Message("expected a number or text, as it would be typed."))
