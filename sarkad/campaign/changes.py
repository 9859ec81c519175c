"""A change to what is stored, as a value: which things, each from what to what."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, Literal, NamedTuple

from sarkad.campaign import formats, trails
from sarkad.campaign.accounts import Account, Campaign, state_stamp
from sarkad.core import bounds
from sarkad.core.catalogue import Message
from sarkad.core.errors import MalformedError
from sarkad.data.sheets import read_character, write_character

Kind = Literal["character", "encounter", "fight", "ruling", "lessons"]


class Key(NamedTuple):
    kind: Kind
    system: str = ""
    id: str = ""


class Copy(NamedTuple):
    """One thing as a device holds it, in plain data. With no `value` it is absent, or deleted.

    `notes` go with the value: a character's account, or a fight's header. Copies that say the
    same have the same `stamp`. `place` is where it stands in its list.
    """

    name: str = ""
    value: Any = None
    notes: Any = None
    stamp: str = ""
    trail: str = ""
    place: int = 0

    @property
    def exists(self) -> bool:
        return self.value is not None

    def following(self, *earlier: "Copy") -> "Copy":
        """As what comes after all of these."""
        trail = ""
        for each in earlier:
            trail = trails.joined(trail, each.trail)
        return self._replace(trail=trails.extended(trail, self.stamp))


class Edit(NamedTuple):
    """One line of a change. One that is not `listed` only keeps a trail up to date.

    A question has an `otherwise`, which is written if it is not ticked, and remembers the answer.
    """

    key: Key
    before: Copy
    after: Copy
    ticked: bool = True
    remark: str = ""
    otherwise: Copy | None = None
    listed: bool = True

    @property
    def id(self) -> str:
        return self.key.id

    @property
    def name(self) -> str:
        return self.before.name if self.before.exists else self.after.name

    @property
    def result(self) -> Copy:
        return self.after if self.ticked else self.otherwise or self.before


class Change(NamedTuple):
    """`told` says what was done, beside its undo.

    One that is `restored` comes from a backup. `undoes` names the change that it takes back.
    """

    told: str
    edits: tuple[Edit, ...]
    restored: bool = False
    undoes: str = ""

    @property
    def lines(self) -> list[Edit]:
        return [each for each in self.edits if each.listed]

    @property
    def made(self) -> list[Edit]:
        """The edits that write something, as they are ticked now."""
        return [each for each in self.edits if each.result != each.before]

    @property
    def results(self) -> dict[Key, Copy]:
        return {each.key: each.result for each in self.made}

    def marked(self, id_: str, *, ticked: bool = True, remark: str = "") -> "Change":
        edits = (e._replace(ticked=ticked, remark=remark) if e.id == id_ else e for e in self.edits)
        return self._replace(edits=tuple(edits))


def edited(key: Key, before: Copy, after: Copy = Copy()) -> Edit:  # noqa: B008
    """A change made on this device. With no `after`, a deletion."""
    return Edit(key, before, after.following(before))


# ---- Characters


def character_copy(campaign: Campaign, id_: str) -> Copy:
    """One who was deleted still has their account."""
    if id_ not in campaign.by_id and id_ not in campaign.accounts:
        return Copy()
    account = campaign.account(id_)
    copy = Copy(account.name, notes=formats.account_data(account), trail=campaign.trail(id_))
    if (sheet := campaign.by_id.get(id_)) is None:
        return copy
    stamp, place = state_stamp(sheet, account), list(campaign.by_id).index(id_)
    return copy._replace(name=sheet.name, value=write_character(sheet), stamp=stamp, place=place)


def placed(ids: Iterable[str], copies: Mapping[str, Copy]) -> list[str]:
    """A list's order once it has these copies. Those that it had already do not move."""
    order = [id_ for id_ in ids if id_ not in copies or copies[id_].exists]
    for id_, copy in sorted(copies.items(), key=lambda pair: pair[1].place):
        if copy.exists and id_ not in order:
            order.insert(copy.place, id_)
    return order


def with_copies(campaign: Campaign, copies: Mapping[str, Copy]) -> Campaign:
    sheets, accounts = dict(campaign.by_id), dict(campaign.accounts)
    for id_, copy in copies.items():
        if copy.exists:
            sheets[id_] = read_character(copy.value, campaign.system)
        if copy.notes:
            account = formats.account_reader(campaign.system)(copy.notes)
            accounts[id_] = account._replace(trail=copy.trail)
        elif copy.trail:
            accounts[id_] = Account(campaign.account(id_).name, copy.trail)
        else:
            accounts.pop(id_, None)
    characters = tuple(sheets[id_] for id_ in placed(campaign.by_id, copies))
    if len(characters) > max(bounds.MAX_FIGHTERS, len(campaign.characters)):
        raise MalformedError(
            Message("A roster holds at most {limit} characters.", limit=bounds.MAX_FIGHTERS)
        )
    return replace(campaign, characters=characters, accounts=accounts)


def between(before: Campaign, after: Campaign, told: str) -> Change:
    """A line for each character who is added, changed or deleted."""

    def state(campaign: Campaign, id_: str) -> object:
        return id_ in campaign.by_id and (campaign.by_id[id_], dict(campaign.account(id_).marks))

    ids = (id_ for id_ in after.by_id | before.by_id if state(before, id_) != state(after, id_))
    edits = (
        Edit(
            Key("character", after.system, id_),
            character_copy(before, id_),
            character_copy(after, id_),
        )
        for id_ in ids
    )
    return Change(told, tuple(edits))
