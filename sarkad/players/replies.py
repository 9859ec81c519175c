"""A player's reply, read into a proposal for the arbiter's form.

Every refusal is asked of the fight as the players see it, so it may be shown to them.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from sarkad import d100
from sarkad.core.catalogue import Message
from sarkad.core.errors import IllegalError, MalformedError, SarkadError
from sarkad.core.frozen import evolve
from sarkad.core.steps import Refusal
from sarkad.d100.actions import BlockingItem, Defence
from sarkad.games import game_of
from sarkad.log import Action
from sarkad.players import choices, tags
from sarkad.players.board import awaited
from sarkad.players.finding import Found, lines_in
from sarkad.players.meanings import Meanings, Said
from sarkad.record import Record


class Guard(NamedTuple):
    fighter: int
    defence: Defence
    block_with: BlockingItem | None = None


@dataclass(frozen=True)
class Proposal:
    """`action` is the active fighter's, once they have taken in hand each slot's spare in `draws`.

    `lines` holds, for each of `fighters`, the line that counted, in a form that reads the same
    again. `ignored` counts the others.
    """

    action: Action | None
    draws: tuple[tuple[str, int], ...]
    defences: tuple[Guard, ...]
    fighters: tuple[int, ...]
    lines: tuple[str, ...]
    ignored: int


def _current(found: Sequence[Found], record: Record, attack: str) -> list[Found]:
    """The lines that count at this moment, or else the reason why the nearest will not do."""
    code, seals, turn = tags.code(record), (tags.seal(record), attack), record.turns
    own = [each for each in found if each.counts]
    ours = [each for each in own if each.code.upper() == code]
    if current := [each for each in ours if each.turn == turn and each.seal.upper() in seals]:
        return current
    if not found:
        raise MalformedError(
            Message("No line was found. A line starts with “Fight {code}”.", code=code)
        )
    if not own and any(each.standing == "struck" for each in found):
        raise MalformedError(Message("A line that is struck out or quoted does not count."))
    if not own:
        raise MalformedError(
            Message("Every line here is inside a quote. To use one, paste it on its own.")
        )
    if not ours:
        other = own[-1].code.upper()
        why = Message(
            "This line is for another fight, {other}. This one is {code}.", other=other, code=code
        )
    elif all(each.turn != turn for each in ours):
        other_turn = max(each.turn for each in ours)
        why = Message(
            "This line is for turn {other}, and this is turn {turn}.", other=other_turn, turn=turn
        )
    elif attack:
        why = Message("The attack has changed since this line was written. Choose again.")
    else:
        why = Message(
            "Turn {turn} has changed since this line was written. It is {who}'s turn.",
            turn=turn,
            who=record.fight.actor.name,
        )
    raise IllegalError(why)


def _last_of_each(
    lines: Sequence[Found], record: Record, meanings: Meanings, awaiting: int | None
) -> dict[int, Found]:
    """By fighter. A line out of turn is refused only if nothing else is left."""
    fight, last, why = meanings.fight, {}, None
    for line in lines:
        number = meanings.speaker(line.readings[0])
        name = fight.fighters[number].name
        defends = meanings.defends(meanings.plausible(line.readings)[0])
        if fight.fighters[number].gone:
            why = IllegalError(fight.target_refusal(number))
        elif not record.is_playable(fight.fighters[number]):
            why = IllegalError(Message("{who} is not one of the players' fighters.", who=name))
        elif number != fight.active and not defends:
            who = fight.actor.name
            why = IllegalError(
                Message("This line is for {name}, and it is {who}'s turn.", name=name, who=who)
            )
        elif defends and (number == fight.active or awaiting not in (None, number)):
            why = IllegalError(Message("{who} is not being attacked.", who=name))
        else:
            last[number] = line
    if why and not last:
        raise why
    for number in (number for number, line in last.items() if line.standing == "unsure"):
        raise MalformedError(
            Message(
                "{who} has two lines, and the second may be part of a quote. "
                "Paste the right one on its own.",
                who=fight.fighters[number].name,
            )
        )
    return last


def _read(line: Found, meanings: Meanings) -> tuple[Said, str]:
    *others, shortest = meanings.plausible(line.readings)
    for parts in others:
        try:
            return meanings.read(parts), line.written(parts)
        except SarkadError:
            continue
    return meanings.read(shortest), line.written(shortest)


def _refuse(refusal: Refusal | None) -> None:
    if refusal:
        raise IllegalError(refusal)


def _action(fight: Any, said: Said, secret: bool) -> tuple[Action, tuple[tuple[str, int], ...]]:
    answers, actor = dict(said.answers), fight.actor
    hand = tuple(answers.pop(slot, None) for slot in actor.DRAWN)
    if "opponent" in answers:
        answers["target"] = answers.pop("opponent")
    if "from_behind" in answers:
        answers["from_behind"] = True
    if "spell" in answers:
        answers["spell"] = actor.spells[answers["spell"]].name
    action = game_of(fight).action(said.kind, **answers).cast_by(actor)
    ready = fight.with_fighter(fight.active, choices.holding(actor, hand))
    _refuse(choices.refusal(ready, action, secret))
    draws = zip(actor.DRAWN, hand, strict=True)
    return action, tuple((slot, place) for slot, place in draws if place is not None)


def _guarded(attack: d100.Action, guard: Guard) -> d100.Action:
    return evolve(attack, target=guard.fighter, defence=guard.defence, block_with=guard.block_with)


def _forbids(fight: d100.Fight, attack: d100.Action, guard: Guard) -> Refusal | None:
    target, met = fight.fighters[guard.fighter], _guarded(attack, guard)
    return d100.defence_refusal(target, met, fight.actor.ambushing, fight.rulings)


def _guard(fight: d100.Fight, said: Said, attacks: Sequence[d100.Action]) -> Guard:
    """It must be open against one of the attacks that may come."""
    guard = Guard(said.fighter, said.kind, said.answers.get("block_with"))
    fighter = fight.fighters[guard.fighter]
    if not attacks:
        raise IllegalError(Message("{who} is not being attacked.", who=fighter.name))
    refusals = [_forbids(fight, attack, guard) for attack in attacks]
    _refuse(refusals[0] if all(refusals) else None)
    return guard


def read_reply(
    text: str, record: Record, declared: d100.Action | None = None, *, attack_seal: str = ""
) -> Proposal:
    """What a reply proposes, in either language. Each fighter's last line for this turn counts.

    What only a hidden number forbids is not refused here: the table refuses it. An
    `attack_seal` admits the answers to an announced attack, without shutting out other defences.
    """
    found, hidden = lines_in(text), record.secrets.hidden
    fight = choices.as_seen(record.fight, hidden)
    if fight.over:
        raise IllegalError(Refusal("over", fight.END_RULE))
    awaiting = awaited(fight, declared) if declared else None
    attack_seal = tags.attack_seal(record, declared) if declared else attack_seal
    current, meanings = _current(found, record, attack_seal), Meanings(fight, hidden)
    last = _last_of_each(current, record, meanings, awaiting)
    read = {number: _read(line, meanings) for number, line in last.items()}
    own, secret = read.get(fight.active), fight.actor.name in hidden
    action, draws = _action(fight, own[0], secret) if own else (None, ())
    guards = []
    if defending := [said for said, _line in read.values() if said.fighter != fight.active]:
        attacks = [declared] if declared else choices.attacks(fight, choices.actions(fight, secret))
        guards = [_guard(fight, said, attacks) for said in defending]
    for guard in guards:
        if isinstance(action, d100.Action) and action.target == guard.fighter:
            action = action if _forbids(fight, action, guard) else _guarded(action, guard)
    lines = tuple(line for _said, line in read.values())
    return Proposal(action, draws, tuple(guards), tuple(read), lines, len(found) - len(read))
