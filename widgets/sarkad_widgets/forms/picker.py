"""Choosing a character or a thing, from a list that may be hundreds long.

A list is made once for each world, so a keystroke costs the same however long it is.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import islice
from typing import Any, NamedTuple

from sarkad import d100
from sarkad.core.catalogue import _, language, ngettext
from sarkad.core.fight import unique_name
from sarkad.core.spelling import spelling
from sarkad.games import Fighter, Game
from sarkad.text import words
from sarkad.world import Kind, Listing, World
from sarkad_widgets import settings
from sarkad_widgets.kit import controls
from sarkad_widgets.kit.form import SEARCH, Form, Option
from sarkad_widgets.kit.html import tag
from sarkad_widgets.kit.results import alert

# What the key of a world's row starts with, so that it is never taken for a namesake's.
WORLD = "world:"
MOST_LISTED = 16
MOST_MATCHES = 8


class Edition(NamedTuple):
    """What a list is kept by. With `identity`, no look-up compares two worlds row by row."""

    identity: int
    world: World
    lang: str


def edition() -> Edition:
    world = settings.current().world
    return Edition(id(world), world, language())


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
        if len(self.many) <= MOST_LISTED:
            return {**self.own, **self.many}
        group = _("{shown} of {count}: search for others", shown=MOST_MATCHES, count=len(self.many))
        first = islice(self.many.items(), MOST_MATCHES)
        return {**self.own, **{key: each._replace(group=group) for key, each in first}}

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
        listed = {each.value: each for each in best if each.value not in extra}
    others = (choices.get(key) for key in dict.fromkeys((*kept, chosen)) if key not in listed)
    options = [*before, *filter(None, others), *listed.values(), *after]
    if chosen and chosen not in extra and not choices.get(chosen):
        options.insert(0, Option(chosen, "—"))
        was = chosen.removeprefix(WORLD).removeprefix("roster:")
        form.errors.append(_("“{name}” is no longer on offer. Pick another.", name=was))
    among = _("Search all {count}", count=len(choices))
    box = controls.search_box(f"{uid}-{name}", SEARCH + name, label, among, search, _count(found))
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


# ---- Characters


@dataclass(frozen=True, eq=False)
class Cast:
    """`fighters` has every key that can be chosen. `creatures` are the book's that are offered."""

    fighters: Mapping[str, Fighter]
    creatures: Mapping[str, Fighter]
    choices: Choices
    # The key of each sample, and of each of the reader's own.
    keys: Mapping[Fighter, str]
    has_spells: bool


def labelled(cast: Iterable[Fighter]) -> dict[str, Fighter]:
    """Each character once, by name. Of two that share a name, the second is numbered."""
    labels: dict[str, Fighter] = {}
    for fighter in dict.fromkeys(cast):
        labels[unique_name(fighter.name, labels)] = fighter
    return labels


def on_offer(game: Game, roster: Iterable[Fighter] = (), mark: str = "") -> Cast:
    """The `roster`, keyed by `mark` and name, then the world's creatures or else the samples.

    A sample's key holds in every book. A creature that is a sample's double has that key.
    """
    return _cast(game, tuple(roster), mark, edition())


@lru_cache(maxsize=16)
def _cast(game: Game, roster: tuple[Fighter, ...], mark: str, book: Edition) -> Cast:
    names = labelled(roster)
    own = {mark + name: each for name, each in names.items()}
    samples = {unique_name(each.name, own): each for each in game.samples if each not in roster}
    keys = {each: key for key, each in (own | samples).items()}
    sheets: list[Any] = [each.figures for each in book.world.of(game.key, "creature").values()]
    doubles = {each.name: each for each in game.samples}
    creatures = {
        keys[each] if doubles.get(each.name) == each else WORLD + each.name: each for each in sheets
    }
    is_long = len(own) + len(creatures) > MOST_LISTED

    def option(key: str, each: Fighter, name: str, whose: str = "", group: str = "") -> Option[str]:
        details = (
            _("extra") if getattr(each, "extra", False) else "",
            whose,
            _figures(each, "health", game.stats[0]) if is_long else "",
        )
        return Option(key, name, detail=", ".join(filter(None, details)), group=group)

    # No two read alike: beside a namesake, each says whose it is.
    mine = {mark + name: option(mark + name, each, name) for name, each in names.items()}
    group = _("The world") if own else ""
    theirs = {
        key: option(key, each, each.name, _("the world's") if each.name in names else "", group)
        for key, each in creatures.items()
        if key not in own
    }
    taken = {*names, *(each.name for each in sheets)}
    examples = {
        key: option(key, each, each.name, _("the book's example") if each.name in taken else "")
        for key, each in samples.items()
    }
    choices = Choices(mine, theirs, examples) if creatures else Choices(mine | examples)
    offered = creatures or {keys[each]: each for each in game.samples}
    everyone = creatures | samples | own
    return Cast(everyone, offered, choices, keys, any(each.spells for each in everyone.values()))


# ---- Things


def _figures(sheet: object, *keys: str) -> str:
    """Each short, as a stat block has them."""
    names = {"health": _("HP"), "attack": _("Attack").lower(), "defence": _("Defence").lower()}
    parts = ((key, getattr(sheet, key, None)) for key in keys)
    return ", ".join(f"{names.get(key) or words.word(key)} {n}" for key, n in parts if n)


def _summary(thing: Any) -> str:
    if isinstance(thing, d100.Armour):
        pieces = vars(thing).items()
        return ", ".join(f"{words.word(key)} {each.defence}" for key, each in pieces if each)
    if stat := getattr(thing, "stat", None):
        return f"+{thing.amount} {words.word(stat)}"
    second = "range" if getattr(thing, "range", None) else "defence"
    return _figures(thing, "attack", "strength", "damage", second)


def things(game: Game, kind: Kind, having: str = "") -> Choices:
    """The world's, or those of them `having` that figure, such as a spell's `damage`."""
    return _things(game, kind, having, edition())


@lru_cache(maxsize=32)
def _things(game: Game, kind: Kind, having: str, book: Edition) -> Choices:
    options = (
        Option(WORLD + each.name, each.name, detail=_summary(each.figures), group=_("The world"))
        for each in book.world.of(game.key, kind).values()
        if not having or getattr(each.figures, having)
    )
    return Choices(many={each.value: each for each in options})


def thing(game: Game, kind: Kind, key: str) -> Listing | None:
    """The row that a key of `things` stands for."""
    if not key.startswith(WORLD):
        return None
    return settings.current().world.find(game.key, kind, key.removeprefix(WORLD))
