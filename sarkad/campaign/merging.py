"""Bringing two copies of a campaign together. Nothing is lost, and a second time adds nothing."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from sarkad.campaign.accounts import Campaign, digest
from sarkad.campaign.encounters import Encounter
from sarkad.core import bounds
from sarkad.core.catalogue import Message
from sarkad.core.errors import MalformedError, MisuseError
from sarkad.core.fight import unique_name
from sarkad.core.frozen import evolve


def merged(ours: Campaign, theirs: Campaign, today: date) -> Campaign:
    """Each character comes whole, with their account, from the copy that has gone further.

    One who has gone two different ways is kept twice, the second time under a numbered name.
    """
    if ours.system != theirs.system:
        raise MisuseError(Message("Sarkad and the Arena cannot be mixed in one fight."))
    characters, accounts = dict(ours.by_id), dict(ours.accounts)
    for id_, account in theirs.accounts.items():
        if id_ not in theirs.by_id and id_ not in characters:
            held = accounts.get(id_, account)
            accounts[id_] = account if account.trail.startswith(held.trail) else held
    for id_, character in theirs.by_id.items():
        our_trail, trail = ours.trail(id_), theirs.trail(id_)
        account = theirs.account(id_)._replace(trail=trail)
        if our_trail.startswith(trail):
            characters.setdefault(id_, character)
        elif trail.startswith(our_trail) or id_ not in characters:
            characters[id_], accounts[id_] = character, account
        elif character == characters[id_] and not _has_history(ours, id_):
            accounts[id_] = account
        elif (copy := digest(id_, trail)) not in characters:
            name = unique_name(character.name, {each.name for each in characters.values()})
            characters[copy] = evolve(character, name=name, character=copy)
            accounts[copy] = account._replace(name=name)
    if len(characters) > max(bounds.MAX_FIGHTERS, len(ours.characters)):
        raise MalformedError(
            Message(
                "Together, the two rosters have over {limit} characters.", limit=bounds.MAX_FIGHTERS
            )
        )
    # One who was deleted here comes back with an older sheet than their ledger.
    return replace(ours, characters=tuple(characters.values()), accounts=accounts).changing(
        [], today
    )


def _has_history(campaign: Campaign, id_: str) -> bool:
    account = campaign.account(id_)
    return bool(account.marks) or any(line.kind != "opening" for line in account.lines)


def merged_encounters(ours: Sequence[Encounter], theirs: Sequence[Encounter]) -> list[Encounter]:
    """One of theirs whose name is taken by a different one gets a number."""
    kept = {each.title: each for each in ours}
    for encounter in theirs:
        others = {title for title, each in kept.items() if each[1:] != encounter[1:]}
        title = unique_name(encounter.title, others)
        kept[title] = encounter._replace(title=title)
    return list(kept.values())
