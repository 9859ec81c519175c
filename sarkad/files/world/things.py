"""From a table of weapons, projectiles, shields, armour or spells to a world's things."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from sarkad import arena, d100
from sarkad.core.catalogue import N_, Message, sentence_case
from sarkad.core.errors import unknown
from sarkad.core.spelling import fold
from sarkad.d100.sheet import PIECES
from sarkad.files.roster import layout
from sarkad.files.roster.characters.cell import Cell
from sarkad.files.roster.characters.sheet import read_cells
from sarkad.files.roster.grid import GridTable, Row
from sarkad.files.roster.layout import Sheet
from sarkad.files.roster.notes import Later, Word, listed, refusal
from sarkad.files.roster.tables.header import Columns
from sarkad.files.roster.vocabulary import cells, headings
from sarkad.files.world import vocabulary
from sarkad.files.world.details import edition_of, texts_of
from sarkad.files.world.entries import Entry, best, entry_of, games_for
from sarkad.files.world.finding import Found, no_headings, skipped
from sarkad.files.world.vocabulary import kind_headed, kind_titled, part_of, pieces_in
from sarkad.games import ARENA, SARKAD, Game
from sarkad.text import words
from sarkad.world import Kind, Thing

_ITEM = ("defence", "durability", "max_durability")
# The parts of each kind, its main figure first.
_PARTS: dict[Game, dict[Kind, tuple[str, ...]]] = {
    SARKAD: {
        "weapon": ("attack", *_ITEM, "range", "kind"),
        "projectile": ("attack", "range"),
        "shield": _ITEM,
        "armour": (*_ITEM, "slot", *(f"{piece}_{part}" for piece in PIECES for part in _ITEM)),
        "spell": ("damage",),
    },
    ARENA: {"weapon": ("strength",), "spell": ("damage", "stat", "amount")},
}
_HEADINGS = {
    "attack": N_("attack"),
    "defence": N_("defence"),
    "durability": N_("durability"),
    "range": N_("range"),
    "strength": N_("strength"),
    "damage": N_("damage"),
    "stat": N_("stat"),
    "amount": N_("bonus"),
    "slot": N_("slot"),
}


def things_of(found: Found, games: Sequence[str]) -> Iterator[Entry]:
    texts = found.table.headings.cells
    subjects = [place for place, text in texts.items() if vocabulary.is_subject(text)]
    name = min(subjects or texts, key=lambda place: not vocabulary.is_name(texts[place]))
    name = subjects[0] if subjects and kind_headed(texts[subjects[0]]) else name
    for kind, rows in _by_kind(found, name).items():
        own = found._replace(table=found.table._replace(rows=rows))
        with found.log.catching():
            if not kind:
                is_whole = len(rows) == sum(len(row.cells) > 1 for row in found.table.rows)
                where = (
                    [found.table.top] if is_whole else [own.table.grid.line(r.number) for r in rows]
                )
                for place in where:
                    found.log.problem(no_headings(), place)
                continue
            parts = _parts(own.table, kind, name)
            suited = games_for(own, _suited(own.table, kind, parts), games)
            tables = [_ThingTable(own, game, kind, name, parts, suited) for game in suited]
            for row in rows:
                yield from best([table.entry(row) for table in tables])


def _by_kind(found: Found, name: int) -> dict[Kind | None, list[Row]]:
    """The rows of things. A section, a heading, a type or a title tells what each is."""
    table, rows = found.table, defaultdict(list)
    texts = table.headings.cells
    headed, titled = (
        kind_headed(texts[name]),
        next(filter(None, map(kind_titled, found.titles)), None),
    )
    types = [place for place, text in texts.items() if part_of(text) == "kind"]
    # A spell's type may well be “Shield”.
    headed = headed or (titled if titled == "spell" else None)
    usual = titled or _told_by({*map(part_of, texts.values())})
    for row in table.rows:
        first, *more = row.cells.values()
        if not more and (section := kind_headed(first)):
            headed = section
        elif all(map(cells.RULE.fullmatch, row.cells.values())) or not (
            more or cells.is_figure(first)
        ):
            skipped(table, row, found.log)
        elif fold(first) not in ("total", "totaux", "moyenne", "average"):
            typed = (_typed(row.cells.get(place, "")) for place in types)
            rows[headed or next(filter(None, typed), usual)].append(row)
    return rows


def _typed(text: str) -> Kind | None:
    return kind_titled(text) or ("weapon" if cells.kind(text) == "sword" else None)


def _told_by(parts: set[str | None]) -> Kind | None:
    """Figures that no creature and no other kind has together."""
    if parts >= {"slot", "defence"} or parts & {f"{piece}_defence" for piece in PIECES}:
        return None if "attack" in parts else "armour"
    if parts >= {"stat", "amount"}:
        return "spell"
    return "weapon" if parts >= {"attack", "durability"} else None


def _parts(table: GridTable, kind: Kind, name: int) -> dict[str, int]:
    """The place of each part that this kind has in any game."""
    known = {part for own in _PARTS.values() for part in own.get(kind, ())} | {"damage", "attack"}
    parts: dict[str, int] = {}
    for place, text in table.headings.cells.items():
        part = part_of(text, kind)
        column = [row.cells[place] for row in table.rows if place in row.cells]
        is_slot = part == "kind" or headings.meaning(text) == "copper"  # “Pièce”
        if kind == "armour" and is_slot and column and all(map(pieces_in, column)):
            parts.setdefault("slot", place)
        elif part and part in known and place != name and not edition_of(text)[1]:
            other = parts.setdefault(part, place)
            if other != place and part != "kind":
                raise refusal(
                    table.top, table.grid.twice({other: table.heading(other), place: text})
                )
    if "amount" in parts and "stat" not in parts and "val" in fold(table.heading(parts["amount"])):
        del parts["amount"]  # a price
    return parts


def _suited(table: GridTable, kind: Kind, parts: dict[str, int]) -> list[Game]:
    """The games that have this kind, and a figure here that the other lacks."""
    filled = {p for p, place in parts.items() if any(place in row.cells for row in table.rows)}
    own = {game: {*kinds[kind]} - {"kind"} for game, kinds in _PARTS.items() if kind in kinds}
    shared = set.intersection(*own.values())
    return [game for game in own if filled & (own[game] - shared)] or [*own]


def _heading(part: str) -> Later:
    return Later(lambda: sentence_case(str(Message(_HEADINGS[part]))))


class _ThingTable:
    """Things of one kind, as one game reads them. `suited` are all the games that do."""

    def __init__(
        self,
        found: Found,
        game: Game,
        kind: Kind,
        name: int,
        parts: dict[str, int],
        suited: Sequence[Game],
    ) -> None:
        table, known = found.table, _PARTS[game][kind]
        self.found, self.kind, self.name, self.header = found, kind, name, Columns(table, game)
        self.parts = {part: place for part, place in parts.items() if part in known}
        stand_in = parts.get("attack" if kind == "spell" else "damage")
        if stand_in is not None and known[0] != "defence":
            self.parts.setdefault(known[0], stand_in)
        if any(part.startswith(PIECES) for part in self.parts):
            self.parts.pop("defence", None)  # their total
        others = [parts[p] for g in suited for p in _PARTS[g][kind] if p in parts and g is not game]
        # A type that says more than the rules need is also shown.
        used = [place for part, place in self.parts.items() if part != "kind"]
        for place, text in table.headings.cells.items():
            column = (row.cells[place] for row in table.rows if place in row.cells)
            if part_of(text, kind) == "kind" and all(
                cells.kind(t) or kind_headed(t) for t in column
            ):
                used.append(place)
        before = len(found.log.problems)
        self.texts = texts_of(table, [name, *used, *others], self._near, found.log)
        is_figured = kind == "spell" or self.parts.keys() - {"kind", "slot"}
        if not is_figured and len(found.log.problems) == before:
            cause = Message("the column “{column}” is missing.", column=_heading(known[0]))
            raise refusal(table.top, cause)

    def _near(self, heading: str) -> object:
        from difflib import get_close_matches  # only such columns pay for this import

        known = _PARTS[self.header.game][self.kind]
        wanted = {w: p for p in known if p not in self.parts for w in vocabulary.spellings(p)}
        near = get_close_matches(fold(heading[:40]), wanted, n=1, cutoff=0.8)
        if not near or headings.is_known(heading):
            return None
        part = wanted[near[0]]
        return _heading(part) if part in _HEADINGS else Word(part.partition("_")[0])

    def entry(self, row: Row) -> Entry:
        self.header.places = {"name": self.name}
        return entry_of(self.found, self.header, row, self.kind, self.texts, self._read)

    def _read(self, row: Row) -> Thing:
        game, kind = self.header.game, self.kind
        name = self._cells(row, {"name": self.name})[0].get("name")
        if not name:
            with self.header.trying():
                Cell(self.header, row.number, "name").refuse(
                    Message("this cell must be filled in.")
                )
        if kind == "armour":
            return d100.Armour(**self._pieces(row))
        if kind == "shield":
            return self._item(row, self.parts)
        typed = row.cells.get(self.parts.get("kind", -1), "")
        parts = {part: place for part, place in self.parts.items() if part != "kind"}
        thing: Sheet = self._figures(row, kind, parts) | {"name": name or "?"}
        if kind == "spell":
            return (d100.Spell if game is SARKAD else arena.Spell)(**thing)
        if game is ARENA:
            return arena.Weapon(**thing)
        if kind == "projectile":
            return d100.Projectile(**thing)
        # Under a plain “Name”, the type “Weapon” only tells it from a shield.
        is_vague = kind_headed(typed) and not kind_headed(self.found.table.heading(self.name))
        if (exact := cells.kind(typed)) in (None, cells.NO_WEAPON) or is_vague:
            exact = cells.kind_by_name(f"{typed} {name}", strict=False)
        thing["kind"] = exact
        return d100.Weapon(**thing)

    def _cells(self, row: Row, places: dict[str, int]) -> tuple[Sheet, layout.Things]:
        self.header.places = places
        return read_cells(self.header, row)

    def _figures(self, row: Row, family: str, parts: dict[str, int]) -> Sheet:
        """They are read as those of a character's thing."""
        owned = self._cells(row, {f"{family}_{part}": n for part, n in parts.items()})[1]
        return next(iter(owned.get(family, ())), {})

    def _item(self, row: Row, parts: dict[str, int]) -> d100.Item:
        """A shield or a piece of armour has what a weapon has to block with."""
        return d100.Item(**self._figures(row, "weapon", parts))

    def _pieces(self, row: Row) -> dict[str, d100.Item]:
        """Each piece has its own columns, or else the same as the others."""
        shared = {part: place for part, place in self.parts.items() if part in _ITEM}
        own: dict[str, dict[str, int]] = {
            piece: {p: self.parts[f"{piece}_{p}"] for p in _ITEM if f"{piece}_{p}" in self.parts}
            for piece in PIECES
        }
        if any(own.values()):
            items: dict[str, d100.Item] = {
                piece: self._item(row, shared | own[piece]) for piece in PIECES if own[piece]
            }
            items = {piece: item for piece, item in items.items() if item.defence}
            if items or self.header.refusals:
                return items
            raise refusal(
                self.found.table.grid.line(row.number), Message("this armour protects nothing.")
            )
        item, place = self._item(row, shared), self.parts.get("slot", self.name)
        slot, where = row.cells.get(place, ""), self.found.table.cell(row.number, place)
        told = slot and place != self.name
        each = vocabulary.LIST.split(slot) if told else [row.cells.get(self.name, "")]
        if all(pieces := [*map(pieces_in, each)]):
            return {piece: item for some in pieces for piece in some}
        if told:
            raise refusal(where, unknown(slot, map(words.word, PIECES)).cause)
        source = N_("say what it covers, under “{slot}”: {pieces}.")
        raise refusal(
            where, Message(source, slot=_heading("slot"), pieces=listed([*map(Word, PIECES)]))
        )
