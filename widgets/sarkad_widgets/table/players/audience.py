"""The players, as the table knows them: which fight they watch, and what they have proposed."""

import json
from collections.abc import Mapping
from contextlib import suppress
from types import MappingProxyType
from typing import Any, NamedTuple

from sarkad_widgets.kit.events import Merge

Fields = Mapping[str, str]


class Offer(NamedTuple):
    """A fighter's proposal, as the fields of the turn that it fills."""

    fighter: int
    fields: Fields
    number: int  # tells it from the one that it replaced
    answers: str = ""  # a defence holds only for the attack with this seal, unless offered ahead


class Said(NamedTuple):
    """During one `turn`. `declared` holds the fields of the attack that players were told of."""

    turn: str = ""
    action: Offer | None = None
    defences: tuple[Offer, ...] = ()
    declared: Fields = MappingProxyType({})

    def defence_of(self, fighter: int | None) -> Offer | None:
        return next((each for each in self.defences if each.fighter == fighter), None)

    def among(self, count: int) -> "Said":
        """Without what names a newcomer whose arrival was undone."""

        def stands(offer: Offer) -> bool:
            named = [offer.fields.get(name, "0") for name in ("target", "recipient")]
            return all(n.isdecimal() and int(n) < count for n in (str(offer.fighter), *named))

        action = self.action if self.action and stands(self.action) else None
        return self._replace(action=action, defences=tuple(filter(stands, self.defences)))

    @property
    def has_offers(self) -> bool:
        return bool(self.action or self.defences)


class Audience(NamedTuple):
    """It is stored apart from the fights: a reply may come days after the one that it answers.

    `watching` is a fight's id, and `said` is by fight. Of two copies, the later `revision` stands.
    """

    revision: int = 0
    watching: str = ""
    said: Mapping[str, Said] = MappingProxyType({})

    def during(self, fight: str, turn: str) -> Said:
        said = self.said.get(fight)
        return said if said and said.turn == turn else Said(turn)

    def showing(self, fight: str) -> "Audience":
        return self._replace(revision=self.revision + 1, watching=fight)

    def hearing(self, fight: str, said: Said | None) -> "Audience":
        others = {id_: each for id_, each in self.said.items() if id_ != fight}
        kept = {**others, fight: said} if said else others
        return self._replace(revision=self.revision + 1, said=kept)

    def latest(self, store: Mapping[str, str], system: str) -> "Audience":
        with suppress(LookupError, ValueError, RecursionError):
            if (stored := self.from_json(json.loads(store[key(system)]))).revision > self.revision:
                return stored
        return self

    def saved(self, system: str) -> Merge:
        """Storage that is full must not pass for a fight that was not saved."""
        changes: dict[str, str | None] = {key(system): json.dumps(self.to_json())}
        return {"merge": changes, "expect": {}, "fights": {}, "name": ""}

    def to_json(self) -> dict[str, Any]:
        said = {id_: each._replace(declared=dict(each.declared)) for id_, each in self.said.items()}
        return {**self._asdict(), "said": said}

    @classmethod
    def from_json(cls, data: Any) -> "Audience":
        """What cannot be read is dropped, and nothing is then shared."""
        try:
            said = {id_: _said(*each) for id_, each in data["said"].items()}
            return cls(int(data["revision"]), str(data["watching"]), said)
        except (TypeError, LookupError, ValueError, AttributeError, OverflowError):
            return cls()


def key(system: str) -> str:
    return f"players.{system}"


def _fields(data: Any) -> Fields:
    return {str(name): str(value) for name, value in data.items()}


def _offer(fighter: Any, fields: Any, number: Any, answers: Any = "") -> Offer:
    return Offer(int(fighter), _fields(fields), int(number), str(answers))


def _said(turn: Any, action: Any, defences: Any, declared: Any) -> Said:
    offered = tuple(_offer(*each) for each in defences)
    return Said(str(turn), _offer(*action) if action else None, offered, _fields(declared))
