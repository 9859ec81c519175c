"""The things of a book's world that a cell names, and what is written beside their names."""

import re
from functools import lru_cache
from typing import NamedTuple

from sarkad.core.bounds import MAX_NAME
from sarkad.core.catalogue import N_, Message
from sarkad.core.errors import excerpt
from sarkad.core.spelling import spelling
from sarkad.files.roster import layout
from sarkad.files.roster.characters.cell import Cell
from sarkad.files.roster.layout import Sheet
from sarkad.files.roster.notes import Later
from sarkad.files.roster.vocabulary import descriptions
from sarkad.files.roster.vocabulary.descriptions import Labels
from sarkad.games import GAMES, SARKAD
from sarkad.world import Kind, Listing, World

# It takes a known name's place, so that no figure or label is seen in the name.
_BLANK = "Zz"
_AFTER_WORD = re.compile(r"(?<=\S)(?:[\s(\[,;:=+]|\Z)")
_ASIDE = re.compile(r"\s?(?:\([^()]*\)|\[[^][]*\]|[x×+]\s?[0-9]+)")
# “Épée +2” is a finer sword, not one with an attack of 2. In the Arena, figures are bonuses.
_FINER = re.compile(r"\s?\(?\+\s?[0-9]+\)?")
_ANY_GAP = re.compile(r"(?:[,;\n]|\s(?:et|and|[&+])\s|/(?!\s?[0-9]))(?![^()]{0,200}\))")
_UNKNOWN: dict[Kind, str] = {
    "weapon": N_("“{name}” has no figures, and is not a weapon of this book."),
    "projectile": N_("“{name}” has no figures, and is not a projectile of this book."),
    "shield": N_("“{name}” has no figures, and is not a shield of this book."),
    "armour": N_("“{name}” has no figures, and is not an armour of this book."),
    "spell": N_("“{name}” has no figures, and is not a spell of this book."),
}


class Named(NamedTuple):
    """A listing, then what `descriptions.read` makes of the text that names it."""

    listing: Listing
    name: str
    figures: dict[str, str]
    rest: list[str]

    def carry(self, cell: Cell) -> object:
        """Its figures, now that the cell's row has it."""
        kind, name = self.listing.kind, self.listing.name
        cell.header.carried[cell.number].append((kind, name))
        if self.name != name:
            source = N_("“{text}” has the figures of “{name}”.")
            cell.note(Message(source, text=excerpt(self.name), name=excerpt(name)))
        return self.listing.figures


def find(cell: Cell, kind: Kind, labels: Labels) -> Named | None:
    """The longest name that opens the cell, if only figures or a bracket follow it."""
    world, game, text = cell.header.world, cell.header.game.key, cell.text
    if not world.of(game, kind) or len(text) > 2 * MAX_NAME:
        return None
    for end in reversed([gap.start() for gap in _AFTER_WORD.finditer(text)]):
        if listing := world.meant(game, kind, text[:end]):
            name, figures, rest = descriptions.read(_BLANK + text[end:], labels)
            if game == SARKAD.key and _FINER.fullmatch(text, end):
                name, figures, rest = text[end:], {}, []
            aside = name.removeprefix(_BLANK)
            if not aside or _ASIDE.fullmatch(aside):
                return Named(listing, listing.name + aside, figures, rest)
    return None


def things_in(cell: Cell, kind: Kind, labels: Labels, is_plural: bool) -> list[str]:
    """The things that a cell lists. Known names make a list, however they are joined."""
    world, game = cell.header.world, cell.header.game.key
    if world.of(game, kind) and len(cell.text) <= 10 * MAX_NAME:
        if world.meant(game, kind, cell.text):
            return [cell.text]
        loose = [text for each in _ANY_GAP.split(cell.text) if (text := each.strip())]
        usual = descriptions.things_in(cell.text, labels, is_plural=True)
        is_titled = all(text[:1].isupper() for text in usual)
        for texts, enough in ((usual, all), (loose, all), (usual, any if is_titled else all)):
            known = (find(cell._replace(text=text), kind, labels) for text in texts)
            if len(texts) > 1 and enough(known):
                return texts
    return descriptions.things_in(cell.text, labels, is_plural)


def has_name(world: World, text: str) -> bool:
    """Whether it has that of a thing, in any game."""
    names = (each.partition("(")[0] for each in (text, *_ANY_GAP.split(text))) if world else ()
    return any(world.meant(g, kind, name) for name in names for g in GAMES for kind in _UNKNOWN)


def completed(written: Sheet, known: Sheet) -> Sheet:
    """One thing's parts: those written, and the world's for the others."""
    known = {k: v for k, v in known.items() if k not in layout.ruled_out(written)}
    if written.keys() & {"durability", "max_durability"}:
        whole = known.pop("max_durability", known.pop("durability", None))
        if whole and written.get("durability") == 0:
            known["max_durability"] = whole  # what a repair gives back
    return known | written


def unknown(cell: Cell, kind: Kind) -> None:
    """A name with no figures. An import goes on without them, but a world does not."""
    header = cell.header
    if not header.looks_up(kind):
        return
    cause = Later(_unknown, header.world, header.game.key, kind, cell.text)
    if header.refusals is None:
        cell.note(cause, wanting=True)
    else:
        with header.trying():
            cell.refuse(cause)


def _unknown(world: World, game: str, kind: Kind, text: str) -> str:
    return str(_why(world, game, kind, text))


@lru_cache(maxsize=256)
def _why(world: World, game: str, kind: Kind, text: str) -> Message:
    from difflib import get_close_matches  # only mistakes pay for this import

    cause, known = Message(_UNKNOWN[kind], name=excerpt(text)), world.of(game, kind)
    if any(world.meant(other, kind, text) for other in GAMES):
        return Message("“{name}” has figures only for the other game.", name=excerpt(text))
    for near in get_close_matches(spelling(text[:MAX_NAME]), known, n=1, cutoff=0.7):
        return Message("{cause} Did you mean “{near}”?", cause=cause, near=known[near].name)
    return cause
