"""From a table of weapons, projectiles, shields, armour or spells to a world's things."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from sarkad import arena, d100
from sarkad.core.catalogue import N_, Message, _, sentence_case
from sarkad.core.errors import MalformedError
from sarkad.core.house import House
from sarkad.core.spelling import fold
from sarkad.d100.sheet import PIECES
from sarkad.files.roster.characters.sheet import read_cells
from sarkad.files.roster.grid import GridTable, Row
from sarkad.files.roster.layout import EFFECTS, PARTS, Sheet
from sarkad.files.roster.notes import Later, Word, about, listed, refusal
from sarkad.files.roster.tables.header import Columns
from sarkad.files.roster.vocabulary import cells, headings
from sarkad.files.roster.vocabulary.effects import amount, condition
from sarkad.files.world import vocabulary
from sarkad.files.world.effects import effects_of
from sarkad.files.world.entries import (
    Entry,
    Reader,
    edition_of,
    entries_of,
    games_for,
    not_in_arena,
)
from sarkad.files.world.finding import Found, no_headings, skipped
from sarkad.files.world.vocabulary import ITEM, NOUNS, kind_headed, kind_titled, part_of, pieces_in
from sarkad.games import ARENA, SARKAD, Game
from sarkad.world import Kind, Thing

# The parts of each kind, its main figure first.
_PARTS: dict[Game, dict[Kind, tuple[str, ...]]] = {
    SARKAD: {
        "weapon": ("attack", *ITEM, "range"),
        "projectile": ("attack", "range"),
        "shield": ITEM,
        "armour": (*ITEM, "slot", *(f"{piece}_{part}" for piece in PIECES for part in ITEM)),
        "spell": ("damage",),
    },
    ARENA: {"weapon": ("strength",), "spell": ("damage", "stat", "amount")},
}
# What is taken for a main figure that has no column.
_STANDS_IN = {"attack": "damage", "strength": "damage", "damage": "attack"}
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
_TOTALS = ("total", "totaux", "moyenne", "average")


def things_of(found: Found, games: Sequence[str], house: House) -> Iterator[Entry]:
    table, texts = found.table, found.table.headings.cells
    first, *others = [n for n, text in texts.items() if vocabulary.is_subject(text)] or texts
    plain = (place for place in (first, *others) if vocabulary.is_name(texts[place]))
    name = first if kind_headed(texts[first]) else next(plain, first)
    by_kind = _by_kind(found, name)
    for kind, rows in by_kind.items():
        own = found._replace(table=table._replace(rows=rows))
        if not kind:
            for row in rows if len(by_kind) > 1 else [table.headings]:
                found.log.problem(no_headings(), table.grid.line(row.number))
            continue
        with found.log.catching():
            parts = _parts(own.table, kind, name)
            suited = games_for(own, _suited(own.table, kind, parts), games)
            parts |= effects_of(own, kind, name, house) if suited else {}
            readers = [_Things(own, game, kind, name, parts, suited, house) for game in suited]
            yield from entries_of(readers)


def _by_kind(found: Found, name: int) -> dict[Kind | None, list[Row]]:
    """The rows of things. A section, a heading, a type or a title tells what each is."""
    table, texts, rows = found.table, found.table.headings.cells, defaultdict(list)
    titled = next(filter(None, map(kind_titled, found.titles)), None)
    usual = titled or _told_by({*map(part_of, texts.values())})
    # A spell's type may well be “Shield”.
    headed = kind_headed(texts[name]) or (titled if titled == "spell" else None)
    types = [place for place, text in texts.items() if part_of(text) == "kind"]
    for row in table.rows:
        first, *more = row.cells.values()
        if not more and (section := kind_headed(first)):
            headed = section
        elif not (more or cells.is_figure(first)) or all(map(cells.RULE.fullmatch, (first, *more))):
            skipped(table, row, found.log)
        elif fold(first[:20]) not in _TOTALS:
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


def _column(table: GridTable, place: int) -> list[str]:
    return [row.cells[place] for row in table.rows if place in row.cells]


def _parts(table: GridTable, kind: Kind, name: int) -> dict[str, int]:
    """The place of each part that this kind has in any game."""
    known = {part for own in _PARTS.values() for part in own.get(kind, ())} | {*_STANDS_IN}
    parts: dict[str, int] = {}
    for place, text in table.headings.cells.items():
        part = part_of(text, kind)
        is_vague = part == "kind" or headings.meaning(text) == "copper"  # “Pièce”
        if kind == "armour" and is_vague and any(map(pieces_in, _column(table, place))):
            parts.setdefault("slot", place)
        elif part == "kind":
            parts.setdefault(part, place)
        elif part and part in known and place != name and not edition_of(text)[1]:
            other = parts.setdefault(part, place)
            if other != place:
                raise refusal(
                    table.top, table.grid.twice({other: table.heading(other), place: text})
                )
    if "amount" in parts and "stat" not in parts and "val" in fold(table.heading(parts["amount"])):
        del parts["amount"]  # a price
    return parts


def _suited(table: GridTable, kind: Kind, parts: dict[str, int]) -> list[Game]:
    """The games that have this kind. If some have a figure here that the other lacks, those."""
    filled = {part for part, place in parts.items() if _column(table, place)}
    own = {game: {*kinds[kind]} for game, kinds in _PARTS.items() if kind in kinds}
    shared = set.intersection(*own.values())
    return [game for game in own if filled & (own[game] - shared)] or [*own]


def _heading(part: str) -> Later:
    if part not in _HEADINGS:
        return Word(part.partition("_")[0])
    return Later(lambda: sentence_case(_(_HEADINGS[part])))


class _Things(Reader):
    """Those of one kind, in one of the `suited` games."""

    def __init__(
        self,
        found: Found,
        game: Game,
        kind: Kind,
        name: int,
        parts: dict[str, int],
        suited: Sequence[Game],
        house: House,
    ) -> None:
        table, header = found.table, Columns(found.table, game, house=house)
        header.places["name"], self.typed = name, parts.get("kind", -1)
        main, *_others = self.known = _PARTS[game][kind]
        self.parts = {part: place for part, place in parts.items() if part in self.known}
        if (stand_in := _STANDS_IN.get(main, "")) in parts:
            self.parts.setdefault(main, parts[stand_in])
        if any(part.startswith(PIECES) for part in self.parts):
            self.parts.pop("defence", None)  # their total
            self.known = self.known[1:]
        # For a game that lacks them, the places of the effects that another game reads.
        self.elsewhere: list[int] = []
        for part in parts.keys() & EFFECTS:
            header.effects[parts[part]] = f"{kind}_{part}"
            if part in PARTS[game][kind]:
                self.parts[part] = parts[part]
            elif _column(table, parts[part]):
                not_in_arena(found, parts[part])
                self.elsewhere += [parts[part]] if len(suited) > 1 else []
        used = [name, *self.parts.values()]
        used += [parts[p] for g in suited if g is not game for p in _PARTS[g][kind] if p in parts]
        # A type that says more than the rules need is also shown.
        if all(cells.kind(text) or kind_headed(text) for text in _column(table, self.typed)):
            used.append(self.typed)
        super().__init__(found, header, kind, table.rows, used)
        if self.is_sound and kind != "spell" and self.parts.keys() <= {"slot", "inflicts"}:
            cause = Message("the column “{column}” is missing.", column=_heading(main))
            found.log.problem(cause, table.top)
            self.is_sound = False

    def near(self, heading: str, has_figures: bool) -> object:
        from difflib import get_close_matches  # only such columns pay for this import

        missing = [part for part in self.known if part not in self.parts]
        if (exact := part_of(heading, self.kind)) and exact in missing:
            return _heading(exact) if has_figures and exact != "amount" else None  # or a price
        wanted = {word: part for part in missing for word in vocabulary.spellings(part)}
        near = get_close_matches(fold(heading[:40]), wanted, n=1, cutoff=0.8)
        return _heading(wanted[near[0]]) if near and not headings.is_known(heading) else None

    def figures(self, row: Row) -> Thing:
        kind, is_arena = self.kind, self.header.game is ARENA
        if self.name not in row.cells:
            with self.header.trying():
                cause = Message("this cell must be filled in.")
                raise refusal(self.table.cell(row.number, self.name), cause)
        self.header.places = {"name": self.name}
        name = read_cells(self.header, row)[0].get("name", "?")
        if kind != "spell" and not row.cells.keys() & {*self.parts.values()}:
            cause = Message(
                "this has no figures, and is listed as: {kind}.", kind=Message(NOUNS[kind])
            )
            self.header.leftovers.note(about(self.table.grid.line(row.number, name), cause))
        if kind == "armour":
            return d100.Armour(**self._pieces(row))
        if kind == "shield":
            return self._item(row, self.parts)
        thing: Sheet = self._read(row, kind, self.parts) | {"name": name}
        if kind == "spell":
            if self._is_elsewhere(row) and not any(map(thing.get, (*self.known, "heal"))):
                raise MalformedError(Message("this is for the other game."))  # which then has it
            return (arena.Spell if is_arena else d100.Spell)(**thing)
        if kind == "projectile":
            return d100.Projectile(**thing)
        if is_arena:
            return arena.Weapon(**thing)
        thing["kind"] = self._weapon_kind(row.cells.get(self.typed, ""), name)
        return d100.Weapon(**thing)

    def _is_elsewhere(self, row: Row) -> bool:
        """Whether it has a cost or a condition, which only the other game reads."""
        texts = (row.cells.get(place, "") for place in self.elsewhere)
        return any(amount("energy", text) or condition(text, self.header.house) for text in texts)

    def _weapon_kind(self, typed: str, name: str) -> str:
        # Under a plain “Name”, the type “Weapon” only tells it from a shield.
        is_vague = kind_headed(typed) and not kind_headed(self.table.heading(self.name))
        if (exact := cells.kind(typed)) and exact != cells.NO_WEAPON and not is_vague:
            return exact
        return cells.kind_by_name(f"{typed} {name}", strict=False)

    def _read(self, row: Row, family: str, parts: dict[str, int]) -> Sheet:
        """As the figures of a character's thing are."""
        self.header.places = {f"{family}_{part}": place for part, place in parts.items()}
        return next(iter(read_cells(self.header, row)[1].get(family, ())), {})

    def _item(self, row: Row, parts: dict[str, int]) -> d100.Item:
        """A shield or a piece of armour has what a weapon has to block with."""
        return d100.Item(**self._read(row, "weapon", parts))

    def _pieces(self, row: Row) -> dict[str, d100.Item]:
        """Each piece has its own columns, or else the same as the others."""
        shared = {part: place for part, place in self.parts.items() if part in ITEM}
        if self.parts.keys() <= {*shared, "slot"}:
            item = self._item(row, shared)
            return dict.fromkeys(self._covered(row), item)
        items: dict[str, d100.Item] = {}
        for piece in PIECES:
            own = {p: self.parts[f"{piece}_{p}"] for p in ITEM if f"{piece}_{p}" in self.parts}
            if (item := self._item(row, shared | own)).defence:
                items[piece] = item
        if not (items or self.header.refusals):
            raise refusal(
                self.table.grid.line(row.number), Message("this armour protects nothing.")
            )
        return items

    def _covered(self, row: Row) -> list[str]:
        """With no slot, a helmet's name tells."""
        place = self.parts.get("slot", self.name)
        where = self.table.cell(row.number, place)
        slot = row.cells.get(place, "") if place != self.name else ""
        said = vocabulary.LIST.split(slot) if slot else [row.cells.get(self.name, "")]
        if all(pieces := [*map(pieces_in, said)]):
            return [piece for some in pieces for piece in some]
        source = N_("say what it covers, under “{slot}”: {pieces}.")
        cause = Message(source, slot=_heading("slot"), pieces=listed([*map(Word, PIECES)]))
        raise refusal(where, cause)
