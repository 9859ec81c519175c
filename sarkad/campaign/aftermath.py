"""Writing the end of a fight back to the roster.

Each character's account remembers what each fight has written on them. Only what a fight has
changed since then is written, so writing it again, or from a copy of it, changes nothing. What
rest or repair has made good since is out of the fight's reach, whether it is undone or written.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import date
from itertools import pairwise
from typing import NamedTuple

from sarkad.arena.sheet import SAVINGS
from sarkad.campaign.accounts import Campaign, Line, Mark, savings
from sarkad.campaign.carryover import Values, carried, maxima, state_of, tracked, with_carried
from sarkad.campaign.trails import digest
from sarkad.core import bounds
from sarkad.core.catalogue import Message
from sarkad.core.errors import IllegalError
from sarkad.core.frozen import evolve
from sarkad.games import Fighter
from sarkad.log import given_rewards
from sarkad.record import Record


class Outcome(NamedTuple):
    """What a write-back would do to one character.

    They are `guessed` if only their name links them to the fight, and `moved` if their sheet is
    no longer as the fight knew it. A `refusal` says why nothing can be written.
    """

    before: Fighter
    after: Fighter
    mark: Mark | None
    due: bool
    written: bool = False
    guessed: bool = False
    moved: bool = False
    refusal: Message | None = None


def fight_key(record: Record) -> str:
    """The same for a fight's copies, which have ids of their own, and after any correction."""
    return digest(record.seed, [each.name for each in record.entries[0].fight.fighters])


def _marks(campaign: Campaign, record: Record) -> dict[str, Mark]:
    key, marks = fight_key(record), {}
    for id_, character in campaign.by_id.items():
        if mark := campaign.account(id_).marks.get(key):
            # Accounts of version 1 do not say who was healed, but one who fell and is up has been.
            raised = "state" in mark.written and mark.left.get("state") and not state_of(character)
            marks[id_] = (
                mark.healing({"health": 0, "state": mark.left["state"]}) if raised else mark
            )
    return marks


def _standing(campaign: Campaign, record: Record) -> dict[str, Mark]:
    return {id_: mark for id_, mark in _marks(campaign, record).items() if mark.stands}


def is_written(campaign: Campaign, record: Record) -> bool:
    return bool(_standing(campaign, record))


def _cast(campaign: Campaign, record: Record) -> dict[str, int]:
    """Each roster character's number in the fight. A fight with no ids at all goes by names."""
    fighters: Sequence[Fighter] = record.fight.fighters
    named = {}
    if not any(each.character for each in fighters):
        named = {each.name: id_ for id_, each in reversed(campaign.by_id.items())}
        named |= {mark.who: id_ for id_, mark in _marks(campaign, record).items()}
    cast: dict[str, int] = {}
    for number, fighter in enumerate(fighters):
        if (id_ := fighter.character or named.get(fighter.name, "")) in campaign.by_id:
            cast.setdefault(id_, number)
    return cast


def _given_up(record: Record, number: int) -> Values:
    """The durability of each item when the arbiter took it away, or gave another in its place."""
    wear: dict[str, int] = {}
    for before, after in pairwise(record.history):
        if after.overrides and number < len(before.fight.fighters):
            now = tracked(after.fight.fighters[number])
            for key, item in tracked(before.fight.fighters[number]).items():
                new = now.get(key)
                if not new or (new.defence != item.defence and new.durability != item.durability):
                    wear.setdefault(key, item.durability)
    return wear


def _both_ends(record: Record, number: int) -> tuple[Values, Values]:
    """A fighter's values as they entered the fight, and as it left them."""
    casts = (entry.fight.fighters for entry in record.history)
    entered = carried(next(each[number] for each in casts if number < len(each)))
    fighter = record.fight.fighters[number]
    last = {**carried(fighter), **_given_up(record, number)}
    left = {key: value for key, value in last.items() if key in entered}
    if "copper" in entered:
        # The reward as it was logged, which a later change to the house numbers must not alter.
        reward = given_rewards(record.history).get(fighter.name)
        terms = {term.key: term.value for term in reward.terms} if reward else {}
        entered |= dict.fromkeys(SAVINGS, 0)
        left |= {key: terms.get(key, 0) for key in SAVINGS}
    return entered, {**entered, **left}


def _shifted(character: Fighter, old: Values, new: Values, first: bool) -> Fighter:
    """Move each value of the sheet as it has moved from `old` to `new`.

    A sheet that was changed meanwhile keeps that change, but the `first` time it ends no better
    off than the fight left it. Arithmetic alone never fells anyone, nor raises them.
    """
    now, tops = carried(character), maxima(character)
    for key in (key for key in new if key in now and new[key] != old[key]):
        value, held = new[key], now[key]
        if isinstance(value, str):
            falls = key == "state" and value and held != "dead"
            if held == old[key] or falls or (first and key != "state"):
                now[key] = value
        elif key in SAVINGS:
            now[key] = _affordable(character, int(held) + value - int(old[key]))
        else:
            level = int(held) + value - int(old[key])
            now[key] = max(0, min(level, tops[key], value if first else level))
    now["health"] = 0 if now["state"] else max(1, int(now["health"]))
    return with_carried(character, now)


def _affordable(character: Fighter, balance: int) -> int:
    if balance < 0:
        raise IllegalError(
            Message(
                "{who} has already spent part of this reward. Enter a gain in their ledger first.",
                who=character.name,
            )
        )
    return min(balance, bounds.MAX_SAVINGS)


def _unmarked(character: Fighter, mark: Mark) -> Fighter:
    numbers = {key: added for key, added in mark.written.items() if isinstance(added, int)}
    old = {key: numbers.get(key, mark.left.get(key, "")) for key in mark.written}
    new = {key: 0 if key in numbers else was for key, was in mark.written.items()}
    return _shifted(character, old, new, first=False)


def _written(before: Fighter, after: Fighter, so_far: Values) -> Values:
    written, old = dict(so_far), carried(before)
    for key, value in carried(after).items():
        if value == old[key]:
            continue
        if isinstance(value, str):
            written.setdefault(key, old[key])
        else:
            written[key] = int(written.get(key, 0)) + value - int(old[key])
    return written


def _outcome(character: Fighter, mark: Mark | None, record: Record, number: int | None) -> Outcome:
    if number is None:
        # They had joined in a turn that has since been undone.
        assert mark
        rest = Mark(mark.who, {}, {}, mark.healed) if mark.healed else None
        return Outcome(character, _unmarked(character, mark), rest, due=True, written=True)
    fighter = record.fight.fighters[number]
    entered, left = _both_ends(record, number)
    seen = {**entered, **(mark.left if mark else {})}
    written, healed = bool(mark and mark.stands), dict(mark.healed if mark else {})
    if left["state"] == "dead" and healed.get("state") != "dead":
        # The fight now ends in a death, which no rest would have cured.
        healed = {key: was for key, was in healed.items() if key not in ("health", "state")}
    felt = {key: value for key, value in left.items() if key not in healed}
    after = _shifted(character, seen, felt, first=not written)
    changed = {key: value for key, value in left.items() if value != entered[key]}
    new = Mark(
        fighter.name, changed, _written(character, after, mark.written if mark else {}), healed
    )
    now = carried(character)
    moved = any(now.get(k) != seen[k] != left[k] for k in felt if k not in SAVINGS)
    due = any(seen[key] != left[key] for key in left)
    return Outcome(character, after, new, due, written, not (fighter.character or mark), moved)


def outcomes(campaign: Campaign, record: Record) -> list[Outcome]:
    """What writing the fight back would change, for each roster character who was in it."""
    cast, marks, found = _cast(campaign, record), _marks(campaign, record), []
    for id_ in dict.fromkeys((*cast, *_standing(campaign, record))):
        character = campaign.by_id[id_]
        try:
            found.append(_outcome(character, marks.get(id_), record, cast.get(id_)))
        except IllegalError as error:
            assert isinstance(error.cause, Message)
            found.append(Outcome(character, character, None, True, True, refusal=error.cause))
    return found


def _entered(campaign: Campaign, record: Record, today: date, due: list[Outcome]) -> Campaign:
    key, accounts = fight_key(record), {}
    for outcome in due:
        if outcome.refusal:
            raise IllegalError(outcome.refusal)
        account = campaign.account(id_ := outcome.before.character)
        marks = {fight: mark for fight, mark in account.marks.items() if fight != key}
        gains = [a - b for a, b in zip(*map(savings, (outcome.after, outcome.before)), strict=True)]
        rewarded = key in account.marks and any(map(account.marks[key].written.get, SAVINGS))
        line = Line(today, "correction" if rewarded else "reward", record.title, *gains)
        accounts[id_] = account._replace(
            lines=(*account.lines, line) if any(gains) else account.lines,
            marks=marks | ({key: outcome.mark} if outcome.mark else {}),
        )
    return campaign.changing([outcome.after for outcome in due], today, accounts)


def usually_written(found: Iterable[Outcome]) -> Iterator[str]:
    """Who is written unless the arbiter says otherwise: not an extra, nor a mere namesake."""
    found = list(found)
    begun = any(each.written for each in found)
    for each in found:
        doubtful = each.guessed or getattr(each.before, "extra", False)
        if each.written or not (begun or doubtful):
            yield each.before.character


def write_back(
    campaign: Campaign, record: Record, today: date, only: Collection[str] | None = None
) -> Campaign:
    """Write what the fight changed. `only` holds the ids of the characters to write."""
    if not record.fight.over:
        raise IllegalError(Message("The fight is not over."))
    found = outcomes(campaign, record)
    chosen = set(usually_written(found) if only is None else only)
    due = [each for each in found if each.due and each.before.character in chosen]
    return _entered(campaign, record, today, due)


def take_back(campaign: Campaign, record: Record, today: date) -> Campaign:
    """Undo the fight's write-back, and nothing that has happened since."""
    marks = _standing(campaign, record).items()
    undone = [_outcome(campaign.by_id[id_], mark, record, None) for id_, mark in marks]
    return _entered(campaign, record, today, undone)


def party(campaign: Campaign, record: Record) -> list[Fighter]:
    """The roster characters of the players' sides as they are now, each on the same side."""
    cast = {id_: record.fight.fighters[number] for id_, number in _cast(campaign, record).items()}
    return [
        evolve(campaign.by_id[id_], side=each.side)
        for id_, each in cast.items()
        if each.side in record.party and not getattr(each, "extra", False)
    ]
