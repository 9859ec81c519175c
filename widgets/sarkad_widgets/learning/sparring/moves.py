"""What the player of a bout is asked, and may answer."""

from dataclasses import replace
from typing import NamedTuple

from sarkad import arena, d100
from sarkad.core.catalogue import _
from sarkad.d100.actions import DEFENCE_TYPES
from sarkad.d100.defences import DEFENCE_RULES
from sarkad.log import Action
from sarkad.odds.expert.spells import aims
from sarkad.text import things, words
from sarkad.text.advice import choice_name
from sarkad.text.wording import attack_name
from sarkad_widgets.forms.advice import marked
from sarkad_widgets.kit.html import Content
from sarkad_widgets.learning.lessons import OPPONENT, PLAYER
from sarkad_widgets.learning.sparring.bout import Bout


class Move(NamedTuple):
    label: Content
    action: Action


def _in_sarkad(fight: d100.Fight) -> dict[str, Move]:
    rulings, moves = fight.rulings, {}
    for kind in (each for each in rulings.actions if each not in ("spell", "courage")):
        for location in d100.LOCATIONS if kind in rulings.attacks else ["body"]:
            action = d100.Action.lenient(kind, OPPONENT, location=location)
            if not fight.refusal(action):
                moves[f"{kind}/{location}"] = Move(marked(action, choice_name(action)), action)
    for spell in fight.actor.spells:
        for on_oneself in aims(spell, rulings):
            action = d100.Action("spell", PLAYER if on_oneself else OPPONENT, spell=spell.name)
            name = choice_name(action)
            name = _("{spell}, on yourself", spell=name) if on_oneself else name
            if not fight.refusal(action):
                label = f"{name} ({things.does(spell, rulings.house)})"
                moves[f"spell/{action.target}/{spell.name}"] = Move(label, action)
    return moves


def _in_arena(fight: arena.Fight) -> dict[str, Move]:
    moves: dict[str, Move] = {
        kind: Move(words.action(kind), arena.Action.lenient(kind, OPPONENT))
        for kind in ("attack", "dodge", "guard")
    }
    for spell in fight.actor.spells:
        if spell.stat:
            boost = arena.Action("boost", OPPONENT, stat=spell.stat, amount=spell.amount)
            moves[spell.stat] = Move(choice_name(boost), boost)
        else:
            label = _("Spell of {damage} damage", damage=spell.damage)
            moves["spell"] = Move(label, arena.Action("spell", OPPONENT, damage=spell.damage))
    return moves


def _attack_to_meet(bout: Bout) -> d100.Action | None:
    action = bout.announced[0] if bout.announced else None
    return action if isinstance(action, d100.Action) and action.target == PLAYER else None


def question(bout: Bout) -> str:
    who = bout.fight.actor.name
    if attack := _attack_to_meet(bout):
        name = attack_name(attack).lower()
        return _("{who} attacks ({attack}). Your defence?", who=who, attack=name)
    return _("It is {who}'s turn.", who=who) if bout.announced else _("Your turn.")


def on_offer(bout: Bout) -> dict[str, Move]:
    """By a key for its button. There is none once the bout is over, or while it waits."""
    fight = bout.fight
    if fight.over or bout.is_opponents_move:
        return {}
    if _attack_to_meet(bout):
        answers = (each for each in bout.announced if isinstance(each, d100.Action))
        return {each.defence: Move(words.action(each.defence), each) for each in answers}
    if bout.announced:
        return {"on": Move(_("Go on"), bout.announced[0])}
    return _in_sarkad(fight) if isinstance(fight, d100.Fight) else _in_arena(fight)


def limits(bout: Bout) -> list[str]:
    """Why some of the usual defences are not offered."""
    fight = bout.fight
    if not (attack := _attack_to_meet(bout)) or not isinstance(fight, d100.Fight):
        return []
    # Asking for the shield too is what tells the player that they lack one.
    defences = [replace(attack, defence=defence) for defence in DEFENCE_RULES]
    if fight.rulings.attack(attack.kind).ranged:
        rows = ((key, row.at_range) for key, row in DEFENCE_TYPES.items() if row.at_range)
        defences += [replace(attack, defence=key, block_with=slot) for key, slot in rows]
    return list(dict.fromkeys(str(why) for why in map(fight.refusal, defences) if why))
