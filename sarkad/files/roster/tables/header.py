"""Telling from a table's headings the game and what each column holds."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager

from sarkad.arena.sheet import BOOSTABLE
from sarkad.core.catalogue import LANGUAGES, N_, Message, speaking
from sarkad.core.errors import MalformedError
from sarkad.core.house import NO_HOUSE, House
from sarkad.d100.sheet import PIECES
from sarkad.files.roster import layout
from sarkad.files.roster.grid import GridTable, Row
from sarkad.files.roster.notes import Label, listed, read_as, refusal
from sarkad.files.roster.tables.leftovers import Leftovers
from sarkad.files.roster.vocabulary import effects, headings
from sarkad.files.roster.vocabulary.headings import is_item, meaning
from sarkad.games import ARENA, GAMES, SARKAD, Game
from sarkad.world import NO_WORLD, Kind, World

# The headings that tell a table's game. A file may have the other game's belongings by chance.
_SIGNS = {
    SARKAD: {*SARKAD.columns, "projectile_any"} - {*ARENA.columns, "max_health"},
    ARENA: {"strength", "weapon_strength", "endurance", "grade"},
}
# What a heading is taken for when the table lacks that column. Each use is a guess.
_STANDS_IN = {
    "who": ("name",),
    "player": ("name",),
    "max_health": ("health",),
    "max_energy": ("energy",),
    "weapon_damage": ("weapon_attack", "weapon_strength"),
    "weapon_attack": ("weapon_strength",),
    "projectile_damage": ("projectile_attack",),
}
# A second column of these is only left out: “Notes” and “Remarks” are not a slip.
_MAY_REPEAT = ("notes", "player", "state", "extra", "experience", "copper", "armour")
_READ = {
    game: {
        *layout.every_column(game, {}),
        *(f"{family}_any" for family in layout.PARTS[game]),
        *game.fight_keys,
        *(["armour"] if game.equipment else []),
        "origin",
    }
    for game in (SARKAD, ARENA)
}


def game_of(table: GridTable, games: Collection[str] = GAMES) -> Game | None:
    """None if no column is peculiar to one of these `games`."""
    signs: dict[Game, Message] = {}
    for place, text in table.headings.cells.items():
        for game, own in _SIGNS.items():
            if meaning(text) in own and game.key in games:
                signs.setdefault(game, table.field(place))
    if len(signs) > 1:
        cause = Message(
            "{sarkad} is Sarkad's and {arena} is the Arena's. Keep one file for each game.",
            sarkad=signs[SARKAD],
            arena=signs[ARENA],
        )
        with table.grid.named():
            raise refusal(table.top, cause)
    return next(iter(signs), None)


class Columns:
    """A table that is being read. `places` has the place of each column that is read.

    Its cells may name the things of a `world`, which `carried` then lists by row. With a list of
    `refusals`, the table is a world's own: bad cells go there, and so do unknown names.
    """

    # An export, even one that has gained or lost some columns.
    is_ours = False

    def __init__(
        self,
        table: GridTable,
        game: Game,
        world: World = NO_WORLD,
        refusals: list[MalformedError] | None = None,
        house: House = NO_HOUSE,
    ) -> None:
        self.house = house
        self.table, self.game, self.world, self.refusals = table, game, world, refusals
        self.leftovers = Leftovers(table)
        self.places: dict[str, int] = {}
        # By place, the columns of things' effects, even those that this game lacks.
        self.effects: dict[int, str] = {}
        # The cells of effects that could not be read, which say nothing of a row's game.
        self.slips = 0
        self.carried: dict[int, list[tuple[Kind, str]]] = defaultdict(list)
        # By row, the slots and the weapons whose durability is the world's.
        self.as_new: dict[int, set[str]] = defaultdict(set)

    def looks_up(self, kind: Kind) -> bool:
        return self.refusals is not None or bool(self.world.of(self.game.key, kind))

    @contextmanager
    def trying(self) -> Iterator[None]:
        try:
            yield
        except MalformedError as error:
            if self.refusals is None:
                raise
            self.refusals.append(error)


class Header(Columns):
    """Those of a table of characters, in a book that has these `games`."""

    def __init__(
        self,
        table: GridTable,
        game: Game,
        world: World = NO_WORLD,
        refusals: list[MalformedError] | None = None,
        games: Collection[str] = GAMES,
        house: House = NO_HOUSE,
    ) -> None:
        super().__init__(table, game, world, refusals, house)
        self._games = games
        row, meant = table.headings, _meant(table, game)
        guessed = _join(table, meant, house) | _tell_apart(row, meant)
        self.effects |= {n: column for n, column in meant.items() if layout.is_effect(column)}
        self.places |= self._naming(meant)
        for place, column in meant.items():
            if column in self.places and column not in _MAY_REPEAT:
                both = {each: row.cells[each] for each in (self.places[column], place)}
                raise refusal(table.top, table.grid.twice(both))
            if self.reads(column):
                self.places.setdefault(column, place)
        corner = min(row.cells) - 1
        if table.grid.turned and _has_corner(table, corner, meant):
            self.places.setdefault("name", corner)
        guessed |= self._stand_in(meant)
        self.places.setdefault("name", corner)
        written = {cell for tier in table.tiers for cell in tier.cells.items()}
        for column, place in sorted(self.places.items(), key=lambda each: each[1]):
            if place in guessed or (place, table.heading(place)) not in written:
                self.leftovers.note(read_as(table.field(place), column))
        # Under the book's own headings, names are taken to the letter.
        self.is_export = any(map(self._is_export, LANGUAGES))
        self.is_ours = self.is_export or "origin" in self.places

    @property
    def columns(self) -> frozenset[str]:
        """Those that the file has. A gauge whose maximum stands in for it has none."""
        return frozenset(c for c, n in self.places.items() if self.places.get(f"max_{c}") != n)

    def reads(self, column: str) -> bool:
        return layout.split(column)[0] in _READ[self.game]

    def ignored(self, rows: Iterable[Row]) -> dict[int, Message]:
        """Why each column that is not read is not, by its place."""
        filled = {place for row in (self.table.headings, *rows) for place in row.cells}
        return {place: self._why(place) for place in sorted(filled - {*self.places.values()})}

    def _naming(self, meant: dict[int, str]) -> dict[str, int]:
        """A shield or an armour has no name on a sheet: such a column is read only for a world."""
        places: dict[str, int] = {}
        for place, text in self.table.headings.cells.items() if self.game.equipment else ():
            words = headings.words_of(text) - {"name", "kind"}
            slot, *more = words - {"armour"} or words or [""]
            if place in meant or more or slot not in ("shield", "armour", *PIECES):
                continue
            cells = (row.cells.get(place, "") for row in self.table.rows)
            is_worded = any(cell[:1].isalpha() for cell in cells)
            if is_worded and self.looks_up("shield" if slot == "shield" else "armour"):
                places.setdefault(f"{slot}_name", place)
        return places

    def _is_export(self, lang: str) -> bool:
        with speaking(lang):
            needed, own = ({*map(layout.label, c)} for c in (self.game.columns, self.places))
        return needed <= {*self.table.headings.cells.values()} == own

    def _stand_in(self, meant: dict[int, str]) -> set[int]:
        """Fill the columns that are missing, and return the places that did."""
        used = set()
        for place, column in sorted(meant.items(), key=lambda each: each[1] == "player"):
            base, number = layout.split(column)
            others = (layout.numbered(each, number) for each in _STANDS_IN.get(base, ()))
            wanted = next(filter(self.reads, others), None)
            if wanted and wanted not in self.places:
                if not ("origin" in self.places and column == f"max_{wanted}"):
                    self.places.pop(column, None)  # an export's maximum is still a maximum
                self.places[wanted] = place
                used.add(place)
        return used

    def _why(self, place: int) -> Message:
        field, heading = self.table.field(place), self.table.heading(place)
        if not heading:
            return Message("{field} has no heading and was ignored.", field=field)
        if self.reads(meant := self.effects.get(place) or meaning(heading) or ""):
            return Message("{field} was ignored, since another stands for it.", field=field)
        for game in (game for game, own in _READ.items() if layout.split(meant)[0] in own):
            if game.key not in self._games:
                break
            cause = N_("{field} belongs to the other game ({game}), and was ignored.")
            return Message(cause, field=field, game=Message(game.name))
        fuller = ((each, *_STANDS_IN.get(each, ())) for each in headings.completed(heading))
        could = [column for each in fuller if (column := next(filter(self.reads, each), None))]
        if len(could := list(dict.fromkeys(could))) > 1:
            return Message(
                "{field} could mean several things, and was ignored. "
                "Rename it to one of: {columns}.",
                field=field,
                columns=listed([*map(Label, could)]),
            )
        near = could[0] if could else headings.nearest(heading, self.game)
        if near and not {near, near.replace("_name", "_any")} & self.places.keys():
            cause = N_("{field} is unknown and was ignored. Did you mean “{near}”?")
            return Message(cause, field=field, near=Label(near))
        return Message("{field} is unknown and was ignored.", field=field)


def _meant(table: GridTable, game: Game) -> dict[int, str]:
    """The meaning of each heading, once the game is known."""
    texts = table.headings.cells
    meant = {place: column for place, text in texts.items() if (column := headings.column_of(text))}
    for place in (place for place, text in texts.items() if headings.is_only(text, "armour")):
        if any(headings.names_piece(row.cells.get(place, "")) for row in table.rows):
            meant[place] = "armour"
    is_grade = game.has_grades and "grade" not in meant.values()
    for place, column in [*meant.items()]:
        if column == "conditions" and column not in game.fight_keys:
            meant[place] = "state"
        elif column == "note" and (is_grade or "notes" not in meant.values()):
            meant[place] = "grade" if is_grade else "notes"
    return meant


def _effects(row: Row, meant: dict[int, str]) -> dict[int, effects.Heading]:
    """The headings that may be a thing's. “Energy” is the character's, unless given twice."""
    own = {n: (column, headings.fullness(row.cells[n])) for n, column in meant.items()}
    counts = Counter(own.values())
    return {
        place: said
        for place, text in row.cells.items()
        if (said := effects.heading(text)) and not headings.is_only(text, "mana")
        if place not in own or counts[own[place]] > 1
    }


def _effect_column(said: effects.Heading, place: int, meant: dict[int, str]) -> str | None:
    """That of the thing which it names, or of the one before it, or of the only one."""
    things = {*filter(None, map(layout.thing_of, meant.values()))}
    thing = said.thing or layout.thing_of(meant.get(place - 1, ""))
    if not thing and len(things) == 1 and said.sure and said.part == "inflicts":
        (thing,) = things
    if not thing or thing not in things or said.part not in layout.PARTS[SARKAD][thing[0]]:
        return None
    column = layout.numbered(f"{thing[0]}_{said.part}", thing[1])
    return None if column in meant.values() else column


def _is_plain(text: str) -> bool:
    return bool(re.fullmatch(r"\+?[0-9]{0,4}|-", text)) or meaning(text) in BOOSTABLE


def _join(table: GridTable, meant: dict[int, str], house: House) -> set[int]:
    """Give “Damage” to the spell or the numbered weapon before it, and return such places."""
    counts, joined = layout.counted(meant.values()), set()
    headed = _effects(table.headings, meant)
    for place, text in sorted(table.headings.cells.items()):
        family, number = layout.thing_of(meant.get(place - 1, "")) or ("", 0)
        is_loose = meant.get(place) in (None, "who", "weapon_range") and not is_item(text)
        texts = [row.cells.get(place, "") for row in table.rows]
        # Past an effect's column it is more of a guess, and must not refuse the file.
        if layout.is_effect(meant.get(place - 1, "")):
            is_loose &= all(map(_is_plain, texts))
        effect = (said := headed.get(place)) and _effect_column(said, place, meant)
        if said and effect and said.fits(texts, house):
            meant[place] = effect
            if not (said.sure and said.thing):
                joined.add(place)
        elif is_loose and (family == "spell" or counts.get(family, 0) > 1):
            column = meaning(f"{family} {number} {text}") or ""
            if layout.thing_of(column) == (family, number) and column not in meant.values():
                meant[place] = column
                joined.add(place)
    return joined


def _tell_apart(row: Row, meant: dict[int, str]) -> set[int]:
    """Settle two headings of one meaning, and return the places that became a maximum."""
    tops, first = set(), dict[str, int]()
    for place, column in [*meant.items()]:
        if (other := first.setdefault(column, place)) == place:
            continue
        low, high = sorted((other, place), key=lambda each: headings.fullness(row.cells[each]))
        top = re.sub(r"(?<!max_)(health|energy|durability)", r"max_\1", column)
        bare = [n for n in (other, place) if headings.is_only(row.cells[n], column.split("_")[0])]
        if top != column and headings.fullness(row.cells[low]) < headings.fullness(row.cells[high]):
            meant[high] = top
            tops.add(high)
        elif column.endswith("_defence") and len(bare) == 1:
            meant.pop(bare[0], None)  # “Shield” beside “Shield defence” is its name
    return tops


def _has_corner(table: GridTable, corner: int, meant: dict[int, str]) -> bool:
    """Whether names with no heading come before “Player”, which would otherwise stand in."""
    named = all(corner in row.cells for row in table.rows)
    return named and "player" in meant.values() and "who" not in meant.values()
