"""The players, as the table knows them: which fight they watch, and what they have proposed."""

from collections.abc import Mapping
from functools import partial
from types import MappingProxyType
from typing import NamedTuple

from sarkad.core import bounds
from sarkad.data import shapes
from sarkad.data.codec import Format, UnreadableError
from sarkad_widgets.storage.stored import SETTING, Slot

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

    @classmethod
    def recalled(cls, memo: object) -> "Audience":
        try:
            return FORMAT.load(memo)
        except UnreadableError:
            return cls()


_count = partial(bounds.whole, high=10**12)
_offer = shapes.row(Offer, number=_count)
_said = shapes.row(Said, action=shapes.optional(_offer), defences=shapes.several(_offer))
_read = shapes.table(Audience, defaults=False, revision=_count, said=shapes.by_key(_said))
# What cannot be read is dropped, and nothing is then shared.
FORMAT: Format[Audience] = Format(
    SETTING, None, lambda kept, *_system: _read(kept), lambda kept: shapes.as_json(kept._asdict())
)
AUDIENCE = Slot("players", FORMAT, Audience())
