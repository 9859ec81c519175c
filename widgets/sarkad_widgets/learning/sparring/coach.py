"""A bout's hints and its closing review."""

from typing import NamedTuple

from sarkad import arena, d100
from sarkad.core.catalogue import _
from sarkad.core.work import Stages
from sarkad.odds import hints
from sarkad.odds.regrets import costliest
from sarkad.text import coaching
from sarkad.text.advice import ignoring
from sarkad_widgets.kit.html import Content, tag
from sarkad_widgets.kit.results import note
from sarkad_widgets.learning.lessons import PLAYER
from sarkad_widgets.learning.sparring import moves
from sarkad_widgets.learning.sparring.bout import Bout


class Tip(NamedTuple):
    key: str  # of its button
    told: Content


def _tip(bout: Bout, key: str, reason: str, *more: Content) -> Tip:
    name = _("Best move: “{move}”.", move=moves.on_offer(bout)[key].name)
    return Tip(key, (tag("p.sk-prose", tag("b", name), " ", reason), more))


def tip(bout: Bout) -> Stages[Tip]:
    fight = bout.fight
    if isinstance(fight, arena.Fight):
        hint = yield from hints.in_arena(fight)
    elif attack := moves.attack_to_meet(bout):
        hint = yield from hints.for_defence(fight, attack)
    elif attack := moves.attack_to_force(bout):
        forces = yield from hints.forces_wound(fight, attack)
        return _tip(bout, moves.FORCING[forces], coaching.forcing_reason(forces))
    else:
        assert isinstance(fight, d100.Fight)
        hint = yield from hints.for_attack(fight)
    return _tip(
        bout,
        moves.key_of(fight, hint.best.action),
        coaching.hint_reason(fight, hint, PLAYER),
        tag("p.sk-prose", coaching.hint_stakes(fight, hint, PLAYER)),
        note(coaching.hint_assumption(hint)),
        note(ignoring(hint.ignored)) if hint.ignored else None,
    )


def reviewed(bout: Bout) -> Stages[Bout]:
    return bout._replace(reviewed=True, regret=(yield from costliest(bout.turns, PLAYER)))


def review(bout: Bout) -> Content:
    return tag("p.sk-prose.sk-regret", coaching.regret_line(bout.regret, bout.turns, PLAYER))
