"""What the player of a bout is asked, and may answer."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from sarkad import arena, d100, log
from sarkad.core.catalogue import _
from sarkad.core.dice import SIDES
from sarkad.d100.actions import DEFENCE_TYPES
from sarkad.d100.defences import DEFENCE_RULES
from sarkad.d100.outcome import FORCED_WOUND
from sarkad.log import Action, Fight
from sarkad.odds.expert.spells import aims
from sarkad.text import things
from sarkad.text.coaching import move_name
from sarkad.text.wording import attack_name
from sarkad_widgets.learning.lessons import OPPONENT, PLAYER
from sarkad_widgets.learning.sparring.bout import Bout

FORCING = {True: "force", False: "spare"}


class Move(NamedTuple):
    name: str
    action: Action


def key_of(fight: Fight, action: Action) -> str:
    """What the button for the player's part in an action goes by."""
    if isinstance(action, arena.Action):
        assert isinstance(fight, arena.Fight)
        return action.cast_by(fight.actor).stat if action.kind == "boost" else action.kind
    if fight.active != PLAYER:
        return action.defence
    if action.kind == "spell":
        # The expert gives no target to a spell on oneself.
        return f"spell/{action.target or PLAYER}/{action.spell}"
    return f"{action.kind}/{action.location}"


def _in_sarkad(fight: d100.Fight) -> Iterator[Move]:
    rulings = fight.rulings
    for kind in (each for each in rulings.actions if each not in ("spell", "courage")):
        for location in d100.LOCATIONS if kind in rulings.attacks else ["body"]:
            action = d100.Action.lenient(kind, OPPONENT, location=location)
            yield Move(move_name(fight, action, PLAYER), action)
    for spell in fight.actor.spells:
        for on_oneself in aims(spell, rulings):
            action = d100.Action("spell", PLAYER if on_oneself else OPPONENT, spell=spell.name)
            name = move_name(fight, action, PLAYER)
            name = _("{spell}, on yourself", spell=name) if on_oneself else name
            yield Move(f"{name} ({things.does(spell, rulings.house)})", action)


def _in_arena(fight: arena.Fight) -> Iterator[Move]:
    actions = [arena.Action.lenient(kind, OPPONENT) for kind in ("attack", "dodge", "guard")]
    for spell in fight.actor.spells:
        figures = {"damage": spell.damage, "stat": spell.stat, "amount": spell.amount}
        given = {key: figure for key, figure in figures.items() if figure}
        actions.append(arena.Action.lenient(spell.kind, OPPONENT, **given))
    return (Move(move_name(fight, each, PLAYER), each) for each in actions)


def _attack_on(bout: Bout, target: int) -> d100.Action | None:
    action = bout.announced[0] if bout.announced and bout.fight.active != target else None
    return action if isinstance(action, d100.Action) and action.target == target else None


def attack_to_meet(bout: Bout) -> d100.Action | None:
    return _attack_on(bout, PLAYER)


def attack_to_force(bout: Bout) -> d100.Action | None:
    """The player's own, against which the armour has held."""
    return _attack_on(bout, OPPONENT)


def question(bout: Bout) -> str:
    who = bout.fight.actor.name
    if attack := attack_to_meet(bout):
        name = attack_name(attack).lower()
        return _("{who} attacks ({attack}). Your defence?", who=who, attack=name)
    if attack_to_force(bout):
        return _(
            "The armour holds. Force a wound of {wound}, for a d{sides} of energy?",
            wound=FORCED_WOUND,
            sides=SIDES["force"],
        )
    return _("It is {who}'s turn.", who=who) if bout.announced else _("Your turn.")


def on_offer(bout: Bout) -> dict[str, Move]:
    """By a key for its button. There is none once the bout is over, or while it waits."""
    fight, announced = bout.fight, bout.announced
    if fight.over or bout.is_opponents_move:
        return {}
    if attack_to_force(bout):
        names = _("Force it"), _("Do not force")
        return dict(zip(FORCING.values(), map(Move, names, announced), strict=True))
    if attack_to_meet(bout):
        moves: Iterator[Move] = (Move(move_name(fight, a, PLAYER), a) for a in announced)
    elif announced:
        return {"on": Move(_("Go on"), announced[0])}
    else:
        moves = _in_sarkad(fight) if isinstance(fight, d100.Fight) else _in_arena(fight)
    return {key_of(fight, m.action): m for m in moves if not log.refusal(fight, m.action)}


def limits(bout: Bout) -> list[str]:
    """Why some of the usual defences are not offered."""
    fight = bout.fight
    if not (attack := attack_to_meet(bout)) or not isinstance(fight, d100.Fight):
        return []
    # Asking for the shield too is what tells the player that they lack one.
    defences = [replace(attack, defence=defence) for defence in DEFENCE_RULES]
    if fight.rulings.attack(attack.kind).ranged:
        rows = ((key, row.at_range) for key, row in DEFENCE_TYPES.items() if row.at_range)
        defences += [replace(attack, defence=key, block_with=slot) for key, slot in rows]
    return list(dict.fromkeys(str(why) for why in map(fight.refusal, defences) if why))
