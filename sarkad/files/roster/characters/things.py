"""From the cells of one weapon, projectile or spell to its table."""

import re
from collections.abc import Mapping
from typing import cast

from sarkad.arena.sheet import BOOSTABLE
from sarkad.core.bounds import check_owned
from sarkad.core.catalogue import N_, Message
from sarkad.core.errors import excerpt, unknown
from sarkad.core.spelling import fold
from sarkad.data.sheets import plain
from sarkad.files.roster import layout
from sarkad.files.roster.characters import effects, naming
from sarkad.files.roster.characters.cell import Cell, add, check_gauge, read_figures
from sarkad.files.roster.layout import Sheet
from sarkad.files.roster.notes import Word
from sarkad.files.roster.tables.header import Columns
from sarkad.files.roster.vocabulary import cells, descriptions
from sarkad.files.roster.vocabulary.cells import has_figure
from sarkad.files.roster.vocabulary.descriptions import BOOST
from sarkad.files.roster.vocabulary.effects import phrase, says_none, split
from sarkad.files.roster.vocabulary.headings import is_plural, meaning, words_of
from sarkad.text import words
from sarkad.world import Kind

_ONLY_A_NAME = N_("“{text}” was read as a name, and its figures count for nothing.")
_ONE_EFFECT = N_("“{text}” was ignored: a spell that heals has no damage and no bonus.")
_MAIN = {"attack", "damage", "strength"}
# An export writes each of these that a thing has, even at 0.
_EXPORTED = {"kind", "attack", "defence", "strength"}


def read_things(header: Columns, filled: Mapping[str, Cell], exported: Sheet) -> layout.Things:
    """`exported` is the row as it was exported, if it was."""
    things: layout.Things = {}
    for family, number in sorted({each for each in map(layout.thing_of, filled) if each}):
        owned = things.setdefault(family, [] if number == 1 else [{}])
        with header.trying():
            owned += Thing(header, cast(Kind, family), number, exported).read(filled)
    return things


class Thing:
    """The columns of one thing. `any` is its bare heading: a name, a figure, or both."""

    def __init__(self, header: Columns, family: Kind, number: int, exported: Sheet) -> None:
        self.header, self.family, self.number, self.exported = header, family, number, exported
        parts = layout.PARTS[header.game][family]
        self.parts = [part for part in parts if part not in layout.EFFECTS]
        self.effects = [part for part in parts if part in layout.EFFECTS]
        self.figure = next(part for part in self.parts if part not in ("name", "kind"))
        self.columns = {p for p in (*self.parts, "any") if self.column(p) in header.places}
        self.is_alone = layout.counted(header.places)[family] == 1

    def column(self, part: str) -> str:
        return layout.numbered(f"{self.family}_{part}", self.number)

    def read(self, row: Mapping[str, Cell]) -> list[Sheet]:
        """None, one, or the several that a bare heading lists."""
        filled = {p: row[self.column(p)] for p in (*self.parts, "any") if self.column(p) in row}
        beside = {p: row[self.column(p)] for p in self.effects if self.column(p) in row}
        if filled.keys() == {"any"}:
            cell = filled["any"]
            is_list = is_plural(self.header.table.heading(cell.place))
            with cell.placed():
                texts = self._whole(naming.things_in(cell, self.family, self._part_called, is_list))
                check_owned(len(texts))
            if len(texts) > 1:
                self.is_alone = False
                _leave(beside)
                return [self._one({"any": cell._replace(text=text)}, {}) for text in texts]
        # A character's cost or condition alone is of nothing. A world's has its name elsewhere.
        if not filled and "health" in self.header.places and "heal" not in beside:
            return [_leave(beside)]
        return [self._one(filled, beside)]

    def _whole(self, texts: list[str]) -> list[str]:
        """“Venom 9, costs 2” is one thing, where “Fire 9, Heal 12” is two."""
        whole = texts[:1]
        for text in texts[1:]:
            said = text[:1].islower() and phrase(text, self.header.house)
            if said and said[0] in self.effects and said[0] != "heal":
                whole[-1] += f", {text}"
            else:
                whole.append(text)
        return whole

    def _effects(self, filled: dict[str, Cell], beside: dict[str, Cell]) -> Sheet:
        """From their own columns, or else out of the name's cell and into those `beside` it."""
        header, found = self.header, Sheet()
        for part in filled.keys() & {"name", "any"}:
            cell = filled[part]
            is_literal = header.is_ours and bool(beside or len(filled) > 1)
            if not (is_literal or header.world.meant(header.game.key, self.family, cell.text)):
                name, said = split(cell.text, self.effects, header.house)
                if said and name and not said.keys() & beside.keys():
                    filled[part] = cell._replace(text=name)
                    beside |= {key: cell._replace(text=text) for key, text in said.items()}
        for part, cell in beside.items():
            cell.take()
            found |= effects.read(part, cell)
        return found

    def _part_called(self, label: str) -> str | None:
        """The part that a figure's label stands for, or the stat that a spell boosts."""
        if not (label := re.sub(r"\Abonus\b|\bbonus\Z", "", fold(label)).strip()):
            return self.figure
        if has_figure(label):
            return None
        if "stat" in self.parts and (stat := meaning(label)) in BOOSTABLE:
            return f"{BOOST}{stat}"
        part = (meaning(f"{self.family} {label}") or "").removeprefix(f"{self.family}_")
        if part in ("damage", "attack"):
            return self.figure
        return part if part in self.parts and part not in ("name", "kind", "stat") else None

    def _one(self, filled: dict[str, Cell], beside: dict[str, Cell]) -> Sheet:
        thing, refused = self._effects(filled, beside), len(self.header.refusals or ())
        for part, cell in filled.items():
            if part not in ("name", "any"):
                with self.header.trying(), cell.placed():
                    add(thing, self._part(part, cell), f"{self.family}_")
                cell.take(cell.text if part == "kind" and has_figure(cell.text) else "")
        if len(self.header.refusals or ()) > refused:
            return {}
        names = {part: cell for part, cell in filled.items() if part in ("name", "any")}
        asked = {part: cell for part, cell in names.items() if not self._is_exported(thing, cell)}
        found = {part: named for part, cell in asked.items() if (named := self._find(cell))}
        for part, cell in names.items():
            with cell.placed():
                if part in found:
                    name = self._without_figures(thing, cell, found[part]).text
                    thing.setdefault("name", cells.name(name))
                else:
                    self._read_name(thing, cell, is_bare=part == "any", guesses=not found)
        cell = next(reversed((filled or beside).values()))
        if "max_durability" in thing:
            with filled.get("durability", cell).placed():
                high: int = thing["max_durability"]
                check_gauge(thing.setdefault("durability", high), high)
        if thing.get("kind") == cells.NO_WEAPON:
            for part in filter(thing.get, self.parts[2:]):
                armed = filled.get(part) or filled.get("any", cell)
                armed.refuse(Message("this character has no weapon."))
            return _leave(beside)
        if thing.get("heal") and (thing.get("damage") or "stat" in thing):
            del thing["heal"]
            healing = beside.get("heal", cell)
            healing.take(healing.text, _ONE_EFFECT)
        if found:
            part = next(iter(found))
            if "durability" not in thing:
                self.header.as_new[cell.number].add(thing["name"])
            thing = naming.completed(thing, plain(found[part].carry(names[part])))
        elif asked and thing and thing.keys() <= self._without_figure():
            naming.unknown(next(iter(asked.values())), self.family)
        thing = {part: each for part, each in thing.items() if each or part not in self.effects}
        if "health" in self.header.places and thing.keys() <= {"energy", "inflicts"}:
            return _leave(beside)
        return self._spell(thing, filled | beside) if self.family == "spell" and thing else thing

    def _without_figure(self) -> set[str]:
        """The parts that are not enough to make one. A spell may do no more than inflict."""
        return {"name", "kind", "stat", "energy" if self.family == "spell" else "inflicts"}

    def _is_exported(self, thing: Sheet, cell: Cell) -> bool:
        """Then its empty cells are meant, whatever the world has come to say of its name."""
        is_whole = thing.keys() - {"amount"} and _EXPORTED.intersection(self.parts) <= thing.keys()
        names = (name for column, name in self.exported.items() if column.startswith(self.family))
        return self.header.is_ours and bool(is_whole or cell.text in names)

    def _find(self, cell: Cell) -> naming.Named | None:
        named = naming.find(cell, self.family, self._part_called)
        if named and "damage" not in words_of(cell.text) and "damage" in named.figures:
            spell = named.listing.figures  # “Vigor (15)”
            own = (
                "amount"
                if getattr(spell, "stat", None)
                else "heal"
                if getattr(spell, "heal", 0)
                else "damage"
            )
            named.figures[own] = named.figures.pop("damage")
        return named

    def _part(self, part: str, cell: Cell) -> Sheet:
        if part == "kind":
            return {part: _kind(cell, strict=True)}
        if part.startswith(BOOST):
            return {"stat": part.removeprefix(BOOST), "amount": cells.whole("amount", cell.text)}
        if part == "stat" and (stat := meaning(cell.text)) in BOOSTABLE:
            return {"stat": stat}
        if part in ("stat", "amount"):
            name, figures, rest = descriptions.read(cell.text, self._part_called)
            if not (name or rest) and [each[0] for each in figures] == [BOOST]:
                return self._figures(cell, figures)
        if part == "stat":
            raise unknown(cell.text, [words.word(stat) for stat in BOOSTABLE])
        read = read_figures(f"{self.family}_{part}", cell.text)
        return {layout.part_of(column): value for column, value in read.items()}

    def _figures(self, cell: Cell, figures: Mapping[str, str]) -> Sheet:
        found: Sheet = {}
        for part, text in figures.items():
            add(found, self._part(part, cell._replace(text=text)), f"{self.family}_")
        return found

    def _read_name(self, thing: Sheet, cell: Cell, is_bare: bool, guesses: bool) -> None:
        """Add to `thing` what its name, or its bare heading, tells."""
        if cells.is_number(cell.text) and not cell.text.startswith("'"):
            if is_bare and self.figure not in self.columns and self.family != "spell":
                figure, aside = cells.without_aside(cell.text)
                thing[self.figure] = cells.whole(self.family, figure)
                cell.take(aside)
            elif cell.text == "0":
                cell.take()
            return
        if thing.keys() - {"name", "kind"} and self.header.is_ours:
            cell.take()
        elif not (cell := self._without_figures(thing, cell)).text:
            return
        word = cells.kind(cell.text)
        if "kind" in self.parts and "kind" not in thing and (word or guesses):
            if word == cells.NO_WEAPON and "kind" in self.columns:
                return
            thing["kind"] = _kind(cell, strict="kind" not in self.columns and self.is_alone)
            # “Sword” is only a kind, unless it has to be told from other weapons.
            if word and is_bare and self.is_alone:
                return
        if name := cells.optional_name(cell.text):
            thing.setdefault("name", name)

    def _without_figures(self, thing: Sheet, cell: Cell, named: naming.Named | None = None) -> Cell:
        """Figures that another cell belies stay in the name, as do a spell's several effects."""
        name, figures, rest = (
            named[1:] if named else descriptions.read(cell.text, self._part_called)
        )
        found = self._figures(cell, figures) if self.family != "spell" or len(figures) < 2 else {}
        if (figures and not found) or any(
            thing.get(p, value) != value for p, value in found.items()
        ):
            name, found, rest = cell.text, {}, []
        thing |= found
        if self.family == "spell" and not name and not has_figure(label := cell.text.split("(")[0]):
            name = label.strip()  # “Force (+10)”
        # Beside a name that is known, a figure is in doubt if it has no label, or has a sign.
        is_plain = words_of(cell.text) & _MAIN and "+" not in figures.get(self.figure, "")
        is_told = is_plain if named else self.header.refusals is not None
        if name and [*figures] == [self.figure] and self.figure in found and not is_told:
            cell.note_read_as(found[self.figure], self.column(self.figure))
        cell.take(", ".join(rest))
        unknown_part = name.removeprefix(named.listing.name) if named else name
        if descriptions.hides_figure(unknown_part) and not (named and self.figure in found):
            cell.take(name, _ONLY_A_NAME)
        return cell._replace(text=name)

    def _spell(self, spell: Sheet, filled: dict[str, Cell]) -> Sheet:
        if not any(spell.values()):
            return {}
        cell = next(iter(filled.values()))
        unused = "damage" if "stat" in spell else "amount"
        if spell.pop(unused, 0):
            cause = Message("a spell has either damage, or a stat and an amount.")
            filled.get(unused, cell).refuse(cause)
        if "name" not in spell:
            spell["name"] = name = layout.label(self.column("name"))
            cell.explain(Message("this spell has no name, and was called “{name}”.", name=name))
        return spell


def _leave(beside: Mapping[str, Cell]) -> Sheet:
    """Name the effects that belong to no one thing."""
    for cell in beside.values():
        cell.take("" if says_none(cell.text) else cell.text)
    return {}


def _kind(cell: Cell, strict: bool) -> str:
    if not (kind := cells.kind(cell.text)):
        kind = cells.kind_by_name(cell.text, strict)
        source = N_("“{text}” was read as the kind “{kind}”.")
        cell.explain(Message(source, text=excerpt(cell.text), kind=Word(kind)))
    return kind
