"""What the parts of a line mean in a fight."""

import re
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from sarkad import d100
from sarkad.core import bounds
from sarkad.core.catalogue import LANGUAGES, Message, speaking
from sarkad.core.errors import MalformedError, excerpt
from sarkad.log import Fight
from sarkad.players import choices
from sarkad.players.lines import WORDED, vocabulary
from sarkad.players.spellings import Spellings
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
        self.defences = choices.guards(fight)
        self.kinds = Spellings((*choices.kinds(fight), *self.defences))
        self.parts: dict[str, tuple[str, Any]] = {}
        self.typed: dict[str, str] = {}
        named = dict.fromkeys(("target", "opponent", "recipient"), self.fighters)
        named |= self._belongings(fight.actor.name in hidden)
        for lang in LANGUAGES:
            with speaking(lang):
                known = vocabulary()
            said = {key: word["said"] for key, word in known["words"].items()}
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

    def _may_be(self, parts: Sequence[str]) -> list[str]:
        return self.kinds.may_mean(parts[1]) if len(parts) > 1 else []

    def plausible(self, readings: Sequence[tuple[str, ...]]) -> list[tuple[str, ...]]:
        """A name that a forum wrapped, such as “Pass by”, must not be read as its first word."""
        named = next((parts[1:2] for parts in readings if self._may_be(parts)), None)
        return [parts for parts in readings if named in (None, parts[1:2])]

    def defends(self, parts: Sequence[str]) -> bool:
        """Words that may also be an attack get the benefit of the doubt, for `read` to refuse."""
        guards = [kind in self.defences for kind in self._may_be(parts)]
        return any(guards) and (all(guards) or self.speaker(parts) != self.fight.active)

    def _kind(self, parts: Sequence[str]) -> str:
        if len(parts) < 2:
            raise incomplete()
        if not (kind := self.kinds.read(parts[1])):
            raise _unreadable(parts[1])
        return kind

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
        if choices.is_targeted(fight, kind):
            needed += ["opponent", "recipient"] if kind == "boost" else ["target"]
        if named and kind in ("spell", "boost"):
            return [*needed, "spell"], optional
        if isinstance(fight, d100.Fight) and (attack := choices.row(fight, kind)):
            needed += ["location"] if attack.aimed else []
            optional += ["from_behind"] if fight.actor.ambushing else []
        needed += ["stat"] if kind == "boost" else []
        return [*needed, *choices.numbers(fight, kind)], optional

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
