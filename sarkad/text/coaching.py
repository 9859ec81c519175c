"""What a coach says before a player's move, and once their duel is over."""

from collections.abc import Sequence
from math import ceil

from sarkad import arena, d100
from sarkad.core.catalogue import N_, _, ngettext
from sarkad.core.frozen import evolve
from sarkad.log import Action, Fight
from sarkad.odds.arena_means import hardest_strike
from sarkad.odds.forecasts import Forecast
from sarkad.odds.hints import Hint
from sarkad.odds.regrets import Regret
from sarkad.text import words
from sarkad.text.advice import attack_reason, choice_name, defence_reason, roughly

_LAST_RESORTS = {
    "survive": N_("It is your only way to get back up."),
    "pick-up": N_("You can do nothing else without your weapon."),
    "pass": N_("You can do nothing else."),
}


def move_name(fight: Fight, action: Action, player: int) -> str:
    """The player's part in a turn. An Arena spell goes by its figures."""
    if isinstance(action, d100.Action):
        return choice_name(action) if fight.active == player else words.action(action.defence)
    assert isinstance(fight, arena.Fight)
    cast = action.cast_by(fight.actor)
    if cast.kind == "spell":
        return _("Spell of {damage} damage", damage=cast.damage)
    return choice_name(evolve(cast, spell=""))


def _about(chance: float) -> str:
    told = roughly(chance)
    return _("about {chance}", chance=told) if told[0].isdigit() else told


def _outcome(fight: Fight, forecast: Forecast) -> str:
    """What is proved of an Arena duel, for the active fighter, and no more."""
    least, most = forecast[1:]
    if least > 0:
        health = round(least * fight.actor.max_health)
        if least == most:
            return _("a win, with {health} health left", health=health)
        return _("a win, with at least {health} health left", health=health)
    if most < 0:
        if least < most:
            return _("a defeat")
        health = round(-most * fight.fighters[1 - fight.active].max_health)
        return _("a defeat, leaving your opponent {health} health", health=health)
    if least == 0:
        return _("a stalemate at worst") if most else _("a stalemate")
    return _("an end that is not settled") if most else _("a stalemate at best")


def _arena_reason(fight: arena.Fight, action: arena.Action) -> str:
    """From what it changes, beside doing nothing."""
    own, theirs, rulings = fight.active, 1 - fight.active, fight.rulings
    played, steps = fight.play(action)
    idle, after = fight.play(arena.Action("pass"))[0].fighters, played.fighters
    if not after[theirs].in_play:
        return _("It ends the duel.")
    if damage := idle[theirs].health - after[theirs].health:
        return _("It takes {damage} health from your opponent.", damage=damage)
    told = []
    for attacker, target, text in (
        (theirs, own, _("Your opponent's hardest blow falls from {before} to {after}.")),
        (own, theirs, _("Your hardest blow rises from {before} to {after}.")),
    ):
        strikes = (hardest_strike(each[attacker], each[target], rulings) for each in (idle, after))
        before, now = (max(0, result) for result, _action in strikes)
        if now != before:
            told.append(text.format(before=before, after=now))
    for turns in (step.value for step in steps if step.kind == "duration"):
        told.append(
            ngettext(
                "It lasts {count} more turn of yours, on top of any other.",
                "It lasts {count} more turns of yours, on top of any other.",
                turns,
            )
        )
    return " ".join(told) or _("It risks nothing.")


def hint_reason(fight: Fight, hint: Hint, player: int) -> str:
    action = hint.best.action
    if isinstance(fight, arena.Fight) and isinstance(action, arena.Action):
        return _arena_reason(fight, action)
    assert hint.outlook
    if fight.active != player:
        return defence_reason(hint.outlook)
    if action.kind in _LAST_RESORTS:
        return _(_LAST_RESORTS[action.kind])
    return attack_reason(hint.outlook, fight.rulings.house)


def hint_stakes(fight: Fight, hint: Hint, player: int) -> str:
    best, other = hint[:2]
    name = move_name(fight, other.action, player) if other else ""
    if isinstance(fight, arena.Fight):
        ends = [_outcome(fight, each) for each in (best, other or best)]
        if ends[0] == ends[1]:
            return _("It leads to {outcome}, and so does “{other}”.", outcome=ends[0], other=name)
        return _(
            "It leads to {outcome}. “{other}” leads to {otherwise}.",
            outcome=ends[0],
            other=name,
            otherwise=ends[1],
        )
    chance = _about(best.least)
    if not other:
        return _("Your chance of winning: {chance}.", chance=chance)
    if (otherwise := _about(other.least)) == chance:
        return _("Your chance of winning: {chance}, as with “{other}”.", chance=chance, other=name)
    return _(
        "Your chance of winning: {chance}, against {otherwise} with “{other}”.",
        chance=chance,
        otherwise=otherwise,
        other=name,
    )


def hint_assumption(hint: Hint) -> str:
    if not hint.margin:
        return _("That is if you and your opponent both play your best from here on.")
    return _(
        "That is within {points} points either way, if you and your opponent both play as well as "
        "the expert from here on. A draw counts as half a win.",
        points=ceil(100 * hint.margin),
    )


def forcing_reason(forces: bool) -> str:
    if forces:
        return _("The expert finds the wound worth its cost in energy.")
    return _("The expert would rather keep the energy.")


def regret_line(regret: Regret | None, turns: Sequence[tuple[Fight, Action]], player: int) -> str:
    if not regret:
        return _("The expert finds no choice of yours that was clearly a mistake.")
    fight, choices = turns[regret.turn][0], regret[1:]
    if isinstance(fight, d100.Fight):
        text = _(
            "Your costliest choice was in round {number}. Your chance of winning against good "
            "play: {after} with “{played}”, and {before} with “{best}”."
        )
        after, before = (_about(each.least) for each in choices)
    else:
        text = _(
            "Your costliest choice was in round {number}. With best play from there, “{played}” "
            "led to {after}, and “{best}” to {before}."
        )
        after, before = (_outcome(fight, each) for each in choices)
    played, best = (move_name(fight, each.action, player) for each in choices)
    round_ = fight.turns.round
    return text.format(number=round_, played=played, best=best, after=after, before=before)
