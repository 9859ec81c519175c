"""What the parts of a line mean in a fight."""

import re
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from sarkad import d100
from sarkad.core import bounds
from sarkad.core.catalogue import LANGUAGES, Message, speaking
from sarkad.core.errors import MalformedError, excerpt
from sarkad.games import game_of
from sarkad.log import Fight
from sarkad.players import choices
from sarkad.players.lines import WORDED, vocabulary
from sarkad.players.tags import fold, tags

_TYPED = ("distance", "damage", "amount")
_DIGITS = re.compile(r"[0-9]+")


class Said(NamedTuple):
    """`answers` holds, by field, a fighter's id, a word's key, a thing's place or a number."""

    fighter: int
    kind: Any
    answers: dict[str, Any]


def _unreadable(part: str) -> MalformedError:
    return MalformedError(
        Message(
            "The line cannot be read at “{part}”. Copy it again from the players' page.",
            part=excerpt(part),
        )
    )


def incomplete() -> MalformedError:
    return MalformedError(Message("The line is cut short. Copy it again from the players' page."))


class Meanings:
    """Every part that a line may have at this moment, folded, in both languages."""

    def __init__(self, fight: Fight, hidden: Collection[str]) -> None:
        self.fight = fight
        self.fighters = {fold(tag): n for n, tag in enumerate(tags(f.name for f in fight.fighters))}
        self.defences = d100.DEFENCES if isinstance(fight, d100.Fight) else ()
        self.kinds: dict[str, str] = {}
        self.parts: dict[str, tuple[str, Any]] = {}
        self.typed: dict[str, str] = {}
        named = dict.fromkeys(("target", "opponent", "recipient"), self.fighters)
        named |= self._belongings(fight.actor.name in hidden)
        for lang in LANGUAGES:
            with speaking(lang):
                known = vocabulary()
            said = {key: word["said"] for key, word in known["words"].items()}
            self.kinds |= {fold(said[key]): key for key in (*choices.kinds(fight), *self.defences)}
            for key, field in known["fields"].items():
                options: dict[str, Any] = {said[word]: word for word in WORDED.get(key, ())}
                options |= named.get(key, {})
                self.parts |= {fold(field["part"].format(t)): (key, v) for t, v in options.items()}
                if key in _TYPED:
                    self.typed[fold(field["part"].format(0))] = key

    def _belongings(self, secret: bool) -> dict[str, dict[str, Any]]:
        actor, found = self.fight.actor, {}
        owned = {"spell": actor.spells, **{slot: actor.spares(slot) for slot in actor.DRAWN}}
        for key, each in owned.items():
            # A line that is read again, once its spare is in hand, draws nothing more.
            held = [actor.held(key)] if key in actor.DRAWN and actor.name_of(key) else []
            places: dict[str, Any] = {
                fold(thing["tag"]): None for thing in choices.things(held, secret) if thing["name"]
            }
            for place, thing in enumerate(choices.things(each, secret)):
                places[fold(thing["tag"])] = place
            found[key] = places
        return found

    def speaker(self, parts: Sequence[str]) -> int:
        if parts[0] not in self.fighters:
            raise MalformedError(
                Message("Nobody in this fight is called “{name}”.", name=excerpt(parts[0]))
            )
        return self.fighters[parts[0]]

    def defends(self, parts: Sequence[str]) -> bool:
        return len(parts) > 1 and self.kinds.get(parts[1]) in self.defences

    def _kind(self, parts: Sequence[str]) -> str:
        if len(parts) < 2:
            raise incomplete()
        if parts[1] not in self.kinds:
            raise _unreadable(parts[1])
        return self.kinds[parts[1]]

    def _part(self, part: str) -> tuple[str, Any]:
        if part in self.parts:
            return self.parts[part]
        if key := self.typed.get(_DIGITS.sub("0", part)):
            return key, bounds.whole(int(_DIGITS.findall(part)[0]))
        raise _unreadable(part) if part else incomplete()

    def _fields(self, kind: Any, named: bool) -> tuple[list[str], list[str]]:
        """Those that this kind must have, and those that it may."""
        fight = self.fight
        if kind in self.defences:
            return ["block_with"] if d100.actions.DEFENCE_TYPES[kind].with_item else [], []
        needed, optional = [], [*fight.actor.DRAWN]
        if kind in game_of(fight).targeted:
            needed += ["opponent", "recipient"] if kind == "boost" else ["target"]
        if named and kind in ("spell", "boost"):
            return [*needed, "spell"], optional
        if isinstance(fight, d100.Fight) and kind in d100.ATTACKS:
            needed += ["location"] if d100.ATTACKS[kind].aimed else []
            optional += ["from_behind"] if fight.actor.ambushing else []
        needed += ["stat"] if kind == "boost" else []
        return [*needed, *choices.numbers(kind)], optional

    def read(self, parts: Sequence[str]) -> Said:
        fighter, kind = self.speaker(parts), self._kind(parts)
        meant = [self._part(part) for part in parts[2:]]
        needed, optional = self._fields(kind, "spell" in dict(meant))
        answers = {}
        for part, (key, value) in zip(parts[2:], meant, strict=True):
            if key in answers or key not in (*needed, *optional):
                raise _unreadable(part)
            answers[key] = value
        if any(key not in answers for key in needed):
            raise incomplete()
        if "spell" in answers:
            spell = self.fight.actor.spells[answers["spell"]]
            if getattr(spell, "kind", "spell") != kind:
                raise _unreadable(parts[1])
        return Said(fighter, kind, answers)
