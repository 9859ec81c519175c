"""From the cells of one weapon, projectile or spell to its table."""

import re
from collections.abc import Mapping

from sarkad.arena.sheet import BOOSTABLE
from sarkad.core.bounds import MAX_NAME, check_owned
from sarkad.core.catalogue import Message
from sarkad.core.errors import MalformedError, excerpt, unknown
from sarkad.files.roster import cells, layout
from sarkad.files.roster.header import Header, Label
from sarkad.files.roster.headings import is_plural, meaning
from sarkad.files.roster.layout import Sheet
from sarkad.files.roster.located import Cell, add, check_gauge
from sarkad.text import words

_NAME_AND_FIGURE = re.compile(r"(\D+?)[\s:(+]+([0-9]+)\)?")
_NAME_AND_EFFECT = re.compile(r"([^:(]+)[:(]([^:()]*[0-9][^:()]*)\)?")
_EFFECT = re.compile(r"(\D*?)[\s:+]*([0-9]+)(\D*)")
_BETWEEN = re.compile(r"[,;\n](?![^()]{0,80}\))")


class Thing:
    """The columns of one thing. `any` is its bare heading: a name, a figure, or both."""

    def __init__(self, header: Header, family: str, number: int) -> None:
        self.family, self.number = family, number
        self.parts = layout.PARTS[header.game][family]
        self.figure = next(part for part in self.parts if part not in ("name", "kind"))
        self.columns = {p for p in (*self.parts, "any") if self.column(p) in header.places}
        self.is_alone = number == 1 and not header.has_several(family)

    def column(self, part: str) -> str:
        return layout.numbered(f"{self.family}_{part}", self.number)

    def read(self, row: Mapping[str, Cell]) -> list[Sheet]:
        """None, one, or the several that a bare heading lists."""
        filled = {p: row[self.column(p)] for p in (*self.parts, "any") if self.column(p) in row}
        if self.columns == {"any"} and len(listed := self._listed(filled["any"])) > 1:
            self.is_alone = False
            return [self._one({"any": each}) for each in listed]
        return [self._one(filled)]

    def _listed(self, cell: Cell) -> list[Cell]:
        texts = [text for each in _BETWEEN.split(cell.text) if (text := each.strip())]
        figured = all(each.endswith(")") for each in texts)
        if len(texts) < 2 or cells.is_number(cell.text) or not (figured or is_plural(cell.heading)):
            return [cell]
        with cell.placed():
            check_owned(len(texts))
        return [cell._replace(text=text) for text in texts]

    def _one(self, filled: dict[str, Cell]) -> Sheet:
        thing: Sheet = {}
        for part, cell in filled.items():
            if part not in ("name", "any"):
                with cell.placed():
                    add(thing, self._part(part, cell), f"{self.family}_")
        for part, cell in filled.items():
            if part in ("name", "any"):
                with cell.placed():
                    self._call(thing, cell, is_bare=part == "any")
        if "max_durability" in thing:
            with filled.get("durability", cell).placed():
                high: int = thing["max_durability"]
                check_gauge(thing.setdefault("durability", high), high)
        if thing.get("kind") == cells.NO_WEAPON:
            for part in self.parts[2:]:
                if thing.get(part):
                    with (filled.get(part) or filled.get("any", cell)).placed():
                        raise MalformedError(Message("this character has no weapon."))
            return {}
        return self._spell(thing, filled) if self.family == "spell" and thing else thing

    def _part(self, part: str, cell: Cell) -> Sheet:
        if part == "kind":
            return {part: _kind(cell, strict=True)}
        if part.endswith("durability"):
            return dict(cell.gauge(part))
        if part in ("stat", "amount") and (effect := _effect(cell.text)).get("stat"):
            return effect
        if part == "stat":
            raise unknown(cell.text, [words.word(stat) for stat in BOOSTABLE])
        return {part: cells.whole(f"{self.family}_{part}", cell.text)}

    def _call(self, thing: Sheet, cell: Cell, is_bare: bool) -> None:
        """Add to `thing` what its name, or its bare heading, tells."""
        if is_bare and self.figure not in self.columns:
            if cells.is_figure(cell.text) and self.family != "spell":
                thing[self.figure] = cells.whole(self.family, cell.text)
                return
            cell = self._without_figure(thing, cell)
        if cells.is_number(cell.text) and not cell.text.startswith("'"):
            cell.ignore()
            return
        word = cells.kind(cell.text)
        if "kind" in self.parts and "kind" not in thing:
            if word == cells.NO_WEAPON and "kind" in self.columns:
                return
            thing["kind"] = _kind(cell, strict="kind" not in self.columns and self.is_alone)
            # “Sword” is only a kind, unless it has to be told from other weapons.
            if word and is_bare and self.is_alone:
                return
        if name := cells.optional_name(cell.text):
            thing.setdefault("name", name)

    def _without_figure(self, thing: Sheet, cell: Cell) -> Cell:
        pattern = _NAME_AND_EFFECT if self.family == "spell" else _NAME_AND_FIGURE
        if len(cell.text) > MAX_NAME or not (both := pattern.fullmatch(cell.text)):
            return cell
        if self.family == "spell":
            found = _effect(both[2])
        else:
            found = {self.figure: cells.whole(self.family, both[2])}
        if not found or not found.keys() <= {*self.parts} - thing.keys():
            return cell
        thing |= found
        for part in found.keys() - {"stat"}:
            column = Label(self.column(part))
            cell.note(Message("{value} was read as “{column}”.", value=found[part], column=column))
        return cell._replace(text=both[1].strip())

    def _spell(self, spell: Sheet, filled: dict[str, Cell]) -> Sheet:
        if not any(spell.values()):
            return {}
        cell = next(iter(filled.values()))
        unused = "damage" if "stat" in spell else "amount"
        if spell.pop(unused, 0):
            with filled.get(unused, cell).placed():
                raise MalformedError(Message("a spell has either damage, or a stat and an amount."))
        if "name" not in spell:
            spell["name"] = name = layout.label(self.column("name"))
            cell.note(Message("this spell has no name, and was called “{name}”.", name=name))
        return spell


def _kind(cell: Cell, strict: bool) -> str:
    if not (kind := cells.kind(cell.text)):
        kind = cells.kind_by_name(cell.text, strict)
        cell.note(
            Message(
                "“{text}” was read as the kind “{kind}”.",
                text=excerpt(cell.text),
                kind=cells.Word(kind),
            )
        )
    return kind


def _effect(text: str) -> Sheet:
    """What “12”, “12 damage”, “strength” or “+10 strength” says of a spell, if anything."""
    found = _EFFECT.fullmatch(text.strip()) if len(text) < MAX_NAME else None
    said = f"{found[1]} {found[3]}".strip() if found else text
    if (stat := meaning(said)) in BOOSTABLE:
        return {"stat": stat} | ({"amount": cells.whole("amount", found[2])} if found else {})
    if found and meaning(f"spell {said}") in ("spell_any", "spell_damage"):
        return {"damage": cells.whole("damage", found[2])}
    return {}
