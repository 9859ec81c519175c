"""The characters and things that a picker offers. Each list is made once for a world."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple, TypeVar, cast

from sarkad import d100
from sarkad.core.catalogue import _, language
from sarkad.core.fight import unique_name
from sarkad.core.house import House
from sarkad.games import Fighter, Game
from sarkad.text import words
from sarkad.text.things import effects
from sarkad.world import Kind, Listing, World
from sarkad_widgets import settings
from sarkad_widgets.forms.picker import MOST_LISTED, WORLD, Choices
from sarkad_widgets.kit.form import Option

F = TypeVar("F", bound=Fighter)


class Edition(NamedTuple):
    """What a list is kept by. With `identity`, no look-up compares two worlds row by row."""

    identity: int
    world: World
    lang: str
    house: House


def edition() -> Edition:
    book = settings.current()
    return Edition(id(book.world), book.world, language(), book.house)


# ---- Characters


@dataclass(frozen=True, eq=False)
class Cast:
    """`fighters` has every key that can be chosen. `creatures` are the book's that are offered."""

    fighters: Mapping[str, Fighter]
    creatures: Mapping[str, Fighter]
    choices: Choices
    keys: Mapping[Fighter, str]
    has_spells: bool

    def instead_of(self, sample: F, place: int) -> F:
        """The world's creature at this `place`, if the world has displaced the sample."""
        if self.keys[sample] in self.creatures:
            return sample
        return cast(F, next(islice(self.creatures.values(), place % len(self.creatures), None)))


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
    keys = {each: key for key, each in creatures.items()} | keys
    return Cast(everyone, offered, choices, keys, any(each.spells for each in everyone.values()))


# ---- Things


def _figures(sheet: object, *keys: str) -> str:
    """Each short, as a stat block has them."""
    names = {"health": _("HP"), "attack": _("Attack").lower(), "defence": _("Defence").lower()}
    parts = ((key, getattr(sheet, key, None)) for key in keys)
    return ", ".join(f"{names.get(key) or words.word(key)} {n}" for key, n in parts if n)


def _summary(thing: Any, house: House) -> str:
    if isinstance(thing, d100.Armour):
        pieces = vars(thing).items()
        return ", ".join(f"{words.word(key)} {each.defence}" for key, each in pieces if each)
    if stat := getattr(thing, "stat", None):
        return f"+{thing.amount} {words.word(stat)}"
    second = "range" if getattr(thing, "range", None) else "defence"
    figures = _figures(thing, "attack", "strength", "damage", second)
    return ", ".join(filter(None, (figures, *effects(thing, house))))


def things(game: Game, kind: Kind, having: str = "") -> Choices:
    """The world's, or those of them `having` that figure, or that action: `spell` or `boost`."""
    return _things(game, kind, having, edition())


@lru_cache(maxsize=32)
def _things(game: Game, kind: Kind, having: str, book: Edition) -> Choices:
    options = (
        Option(
            WORLD + each.name,
            each.name,
            detail=_summary(each.figures, book.house),
            group=_("The world"),
        )
        for each in book.world.of(game.key, kind).values()
        if not having
        or having == getattr(each.figures, "kind", "spell")
        or getattr(each.figures, having, False)
    )
    return Choices(many={each.value: each for each in options})


def thing(game: Game, kind: Kind, key: str) -> Listing | None:
    """The row that a key of `things` stands for."""
    if not key.startswith(WORLD):
        return None
    return settings.current().world.find(game.key, kind, key.removeprefix(WORLD))
