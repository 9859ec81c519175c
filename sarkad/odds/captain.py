"""Choosing every fighter's turn by their side's tactic, and remembering the choices."""

from collections import defaultdict
from collections.abc import Hashable, Mapping
from itertools import count

from sarkad import d100
from sarkad.core.fight import kinds_of
from sarkad.core.frozen import evolve
from sarkad.d100 import Action
from sarkad.odds.expert import Duellist
from sarkad.odds.forms import OWN, Form, Forms
from sarkad.odds.means import Draw, drawn
from sarkad.odds.melee import Melee
from sarkad.odds.repertoire import Repertoire, WeighedBlow, remember, wear_of
from sarkad.odds.support import better_spell
from sarkad.odds.tactics import (
    EXPERT,
    STYLES,
    USUAL,
    Tactic,
    concerns,
    draws,
    planned_blow,
)
from sarkad.odds.weighing import met

MOST_MOVES = 8_192
MOST_THOUGHTS = 512  # the expert's, which are far larger
# A turn, but for its target, and its blow if it is an attack on the weakest enemy.
Move = tuple[Action, WeighedBlow | None]
_PASS: Move = Action("pass"), None


def _state(form: Form, ids: tuple[int, int]) -> Hashable:
    """All that the expert reads. Its timers have no id, so that clones have the same."""
    each = form.fighter
    timers = [(key, t.turns, *[t.owner == n for n in (OWN, *ids)]) for key, t in each.timers]
    lasting = each.survived, each.conditions, wear_of(each), each.spare_weapons
    return form.profile, form.gauges, lasting, *timers


def _repertoire(melee: Melee, actor: Form, target: Form) -> Repertoire:
    extra = melee.extra_members(target)
    return Repertoire(actor.profile, target.profile, melee.forms.rulings, extra)


class Captain:
    """Chooses for everyone, in fights between the same fighters. Clones share their choices."""

    def __init__(self, tactics: Mapping[str, Tactic]) -> None:
        self.tactics = tactics
        self.has_expert = any(each.attack == EXPERT for each in tactics.values())
        self.unweighed: dict[str, None] = {}
        self._tactics = defaultdict(lambda: USUAL, tactics)
        self._cast: tuple[Forms, list[int]] | None = None
        self._draws: dict[Hashable, tuple[Draw, ...]] = {}
        self._moves: dict[Hashable, Move] = {}
        self._experts: dict[Hashable, Duellist] = {}

    def melee(self, fight: d100.Fight) -> Melee:
        forms, kinds = self._cast = self._cast or (Forms(fight.rulings), kinds_of(fight.fighters))
        fighters = [*map(forms.entering, kinds, fight.fighters, count())]
        return Melee(forms, fighters, fight.turns, fight.shaken)

    def draws(self, fight: d100.Fight) -> tuple[Draw, ...]:
        """The spares that the active fighter takes in hand, which takes no turn."""
        return self._spares(self.melee(fight))

    def ready(self, fight: d100.Fight) -> d100.Fight:
        """Once those are drawn. `expert` and `choose` expect such a fight."""
        spares = self.draws(fight)
        return fight.with_fighter(fight.active, drawn(fight.actor, spares)) if spares else fight

    def expert(self, fight: d100.Fight) -> Duellist | None:
        """Whom this turn will consult. Do their `work` first, if the wait matters."""
        return self.consulted(self.melee(fight))

    def choose(self, fight: d100.Fight) -> Action:
        number, (action, _blow) = self.move(self.melee(fight))
        return evolve(action, target=number) if action.is_attack else action

    def _spares(self, melee: Melee) -> tuple[Draw, ...]:
        actor = melee.fighters[melee.active]
        spares = actor.fighter.spare_weapons, actor.fighter.spare_projectiles
        if not any(spares) or (number := melee.weakest_enemy()) is None:
            return ()
        target, plan = melee.fighters[number], self._tactics[actor.side].attack
        key = actor.profile, target.profile, melee.extra_members(target), spares
        if (known := self._draws.get(key)) is None:
            chosen = draws(_repertoire(melee, actor, target), actor.fighter, plan)
            known = remember(self._draws, key, chosen, MOST_MOVES)
        return known

    def arm(self, melee: Melee) -> None:
        """`ready`, in place."""
        if spares := self._spares(melee):
            actor = melee.fighters[melee.active]
            melee.put(melee.active, melee.forms.of(actor.kind, drawn(actor.fighter, spares)))

    def consulted(self, melee: Melee) -> Duellist | None:
        actor, number = melee.fighters[melee.active], melee.weakest_enemy()
        if actor.forced or number is None:
            return None
        target, tactics = melee.fighters[number], self._tactics
        if tactics[actor.side].attack != EXPERT and not tactics[target.side].defends_expertly:
            return None
        ids, extra = (melee.active, number), melee.extra_members(target)
        if (key := (_state(actor, ids), _state(target, ids), extra)) not in self._experts:
            both = actor.at(ids[0]), target.at(ids[1])
            expert = Duellist(*both, melee.forms.rulings, extra, ids=ids)
            self.unweighed |= dict.fromkeys(expert.ignored)
            return remember(self._experts, key, expert, MOST_THOUGHTS)
        return self._experts[key]

    def move(self, melee: Melee) -> tuple[int, Move]:
        """The target, and the move."""
        actor = melee.fighters[melee.active]
        if actor.forced:
            return melee.active, (actor.forced, None)
        if (number := melee.weakest_enemy()) is None:
            return melee.active, _PASS
        target, plan = melee.fighters[number], self._tactics[actor.side].attack
        if self.has_expert and (expert := self.consulted(melee)):
            move = self._decide(melee, actor, target, expert)
        else:
            read = concerns(actor.fighter, target.fighter, melee.forms.rulings, plan)
            extra = melee.extra_members(target) if melee.shaken else 0
            key = actor.profile, target.profile, extra, target.fighter.health, read
            move = self._moves.get(key) or remember(
                self._moves, key, self._decide(melee, actor, target, None), MOST_MOVES
            )
        if not move[1]:
            return melee.active, move
        if actor.fighter.spells and plan in STYLES:
            ids, friends = (melee.active, number), melee.friends_in_need()
            both = actor.fighter, target.fighter
            spell = better_spell(*both, ids, move[1], melee.round, friends, melee.foes())
            if spell and spell.target is not None:
                return spell.target, (spell, None)
        return number, move

    def _decide(self, melee: Melee, actor: Form, target: Form, expert: Duellist | None) -> Move:
        repertoire = _repertoire(melee, actor, target)
        plan, guard = self._tactics[actor.side].attack, self._tactics[target.side]
        if expert and plan == EXPERT:
            if not (best := expert.best()).blow:
                # A spell with no blow is for its caster.
                return evolve(best.action, target=None).trimmed(), None
            attack = evolve(best.action, defence="none", block_with=None, force_wound=False)
            blow = met(repertoire, target.fighter, attack, guard.defence)
        else:
            blow = planned_blow(repertoire, actor.fighter, target.fighter, plan, guard.defence)
        if expert and guard.defends_expertly and (answers := expert.defences(blow.thrust.action)):
            blow = answers[0].blow or blow
        return expert.completed(blow.action) if expert and plan == EXPERT else blow.action, blow
