"""Choosing from a list that may be hundreds long. A keystroke costs the same however long."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import islice
from typing import NamedTuple

from sarkad.core.catalogue import _, language, ngettext
from sarkad.core.spelling import spelling
from sarkad_widgets.kit import controls
from sarkad_widgets.kit.form import SEARCH, Form, Option
from sarkad_widgets.kit.html import tag
from sarkad_widgets.kit.results import alert

# What the key of a world's row starts with, so that it is never taken for a namesake's.
WORLD = "world:"
MOST_LISTED = 16
MOST_MATCHES = 8


@dataclass(frozen=True, eq=False)
class Choices:
    """`own` are all listed, and the first of `many`. An `unlisted` one shows only if asked for."""

    own: Mapping[str, Option[str]] = field(default_factory=dict)
    many: Mapping[str, Option[str]] = field(default_factory=dict)
    unlisted: Mapping[str, Option[str]] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.own) + len(self.many)

    def get(self, key: str) -> Option[str] | None:
        return self.own.get(key) or self.many.get(key) or self.unlisted.get(key)

    @cached_property
    def listed(self) -> dict[str, Option[str]]:
        if not self.partly:
            return {**self.own, **self.many}
        first, group = islice(self.many.items(), MOST_MATCHES), self.partly
        return {**self.own, **{key: each._replace(group=group) for key, each in first}}

    @property
    def partly(self) -> str:
        """What says that some are not listed."""
        said = _("{shown} of {count}: search for others", shown=MOST_MATCHES, count=len(self.many))
        return said if len(self.many) > MOST_LISTED else ""

    @cached_property
    def spelt(self) -> list[tuple[str, Option[str]]]:
        return [(_letters(each.label), each) for each in (*self.own.values(), *self.many.values())]


def _letters(text: str) -> str:
    """A phone's keyboard has no ligatures, and nobody remembers hyphens."""
    plain = spelling(text).replace("œ", "oe").replace("æ", "ae")
    return " ".join(plain.replace("-", " ").replace("'", " ").split())


def matches(choices: Choices, text: str, also: tuple[Option[str], ...] = ()) -> list[Option[str]]:
    """Those that have every word of `text`: the very name, then those that start with it."""
    wanted = _letters(text)
    found = [*((_letters(each.label), each) for each in also), *choices.spelt]
    for part in set(wanted.split()):
        found = [each for each in found if part in each[0]]

    def rank(match: tuple[str, Option[str]]) -> tuple[bool, ...]:
        name = match[0]
        return name != wanted, not name.startswith(wanted), f" {wanted}" not in name

    return [option for _name, option in sorted(found, key=rank)]


class _Field(NamedTuple):
    """All that a picker's drawing depends on."""

    name: str
    label: str
    choices: Choices
    chosen: str
    before: tuple[Option[str], ...]
    after: tuple[Option[str], ...]
    kept: tuple[str, ...]
    warning: str
    chips: bool
    search: str


def pick(
    form: Form,
    name: str,
    label: str,
    choices: Choices,
    default: str = "",
    *,
    before: Sequence[Option[str]] = (),
    after: Sequence[Option[str]] = (),
    kept: Collection[str] = (),
    warning: str = "",
    chips: bool = False,
) -> str:
    """A select or `chips`, with a search box if the list is long. Those `kept` are always listed.

    A key that is no longer on offer is returned as it is, and is one of the form's errors.
    """
    chosen, search = form.values.get(name, default), form.pickers.searches.get(name, "")
    options = tuple(before), tuple(after), (default, *kept)
    wanted = _Field(name, label, choices, chosen, *options, warning, chips, search)
    return form.include(_drawn(form.uid, wanted, default, language())).drawn[name]


@lru_cache(maxsize=256)
def _drawn(uid: str, wanted: _Field, default: str, _lang: str) -> Form:
    name, label, choices, chosen, before, after, kept, warning, chips, search = wanted
    form, extra = Form(uid, {name: chosen}, {}), {each.value for each in (*before, *after)}
    is_long = len(choices) > MOST_LISTED
    named = tuple(each for each in before if each.value)
    found = matches(choices, search, named) if is_long and search.strip() else None
    best, listed = (found or [])[:MOST_MATCHES], choices.listed
    if chips and found is not None:
        shown = (*best, choices.get(chosen))
        listed, kept = {o.value: o for o in shown if o and o.value not in extra}, ()
    others = (choices.get(key) for key in dict.fromkeys((*kept, chosen)) if key not in listed)
    options = [*before, *filter(None, others), *listed.values(), *after]
    if chosen and chosen not in extra and not choices.get(chosen):
        options.insert(0, Option(chosen, "—"))
        was = chosen.removeprefix(WORLD).removeprefix("roster:")
        form.errors.append(_("“{name}” is no longer on offer. Pick another.", name=was))
    scope = _("Search all {count}", count=len(choices))
    said = choices.partly if chips and found is None else _count(found)
    box = controls.search_box(f"{uid}-{name}", SEARCH + name, label, scope, search, said)
    with form.box("div.sk-picker", data_key=name) if is_long else nullcontext():
        if chips:
            form.add(box if is_long else None)
            form.choice(name, label, options, default)
            form.add(tag("small.sk-note", warning) if warning else None)
        else:
            form.select(name, label, options, default, warning)
            buttons = tag("div.sk-matches", [_match(name, each) for each in best]) if best else None
            form.add((box, buttons) if is_long else None)
    if form.errors:
        form.asked[name] = options[1:]  # a preset that names it is refused
        form.add(tag("div.sk-item", alert(form.errors[0]), data_key=f"{name}-gone"))
    return form


def _count(found: Sequence[object] | None) -> str:
    if not found:
        return "" if found is None else _("No name matches.")
    if len(found) > MOST_MATCHES:
        return _("The first {shown} of {count}: keep typing.", shown=MOST_MATCHES, count=len(found))
    return ngettext("{count} match", "{count} matches", len(found))


def _match(name: str, option: Option[str]) -> str:
    label = tag("span", option.label), " ", tag("small", option.detail)
    return controls.button(label, "match", f"{name}={option.value}")


def among(
    form: Form, name: str, label: str, own: Sequence[Option[str]], things: Choices, usual: str = ""
) -> str:
    """One of a character's `own`, or of the world's `things`."""
    key = form.values.get(name, "")
    if not key.startswith(WORLD) and all(each.value != key for each in own):
        form.values.pop(name, None)  # it was another character's
    return pick(form, name, label, things, usual, before=own)
