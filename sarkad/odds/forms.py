"""Each state that a simulated fighter is met in, and what the engine made of it before.

A blow does one thing to its target and another to its attacker, and neither reads the other's
gauges. So each is remembered with the one fighter, and serves against any foe. Nobody reads the
steps, so clones share their forms, and may swap names.
"""

from bisect import bisect
from collections.abc import Callable, Hashable, Iterator
from functools import cache, partial
from typing import NamedTuple

from sarkad.core import bounds
from sarkad.core.dice import Dice
from sarkad.core.rulings import Rulings
from sarkad.core.steps import Check
from sarkad.d100 import Action, Fighter, upkeep
from sarkad.d100.blows import Blow, Impact
from sarkad.d100.turns import Turn
from sarkad.d100.verdicts import Verdict, throw, verdict
from sarkad.odds.repertoire import Profile, blow_state, remember, unread_conditions, wear_of
from sarkad.odds.tactics import forced_turn

# Once so many changes are known, none is added: the first met are those that come back most.
MOST_CHANGES = 16_384
MOST_PROFILES = 2_048
MOST_IMPACTS = 4_096
DOWN_RANK = bounds.MAX_NUMBER + 1  # more than anyone's health
# Something that befalls one fighter. It is remembered by its identity.
Event = Callable[[Fighter, Dice], Fighter]
Ids = tuple[int, int]
_ATTACK = Action("natural")
# Takes the other part in a blow, and pays what they must without ever needing a die.
_STAND_IN = Fighter("?", bounds.MAX_NUMBER, energy=bounds.MAX_NUMBER)


class Form:
    """A fighter of one `kind` in one `state`.

    Enemies strike the lowest `rank`, which is None for one who is out of play.
    """

    __slots__ = ("fighter", "forced", "gauges", "kind", "known", "profile", "rank", "side", "state")

    def __init__(self, kind: int, fighter: Fighter, state: Hashable, profile: Profile) -> None:
        self.kind, self.fighter, self.state, self.profile = kind, fighter, state, profile
        self.side, self.gauges = fighter.side, (fighter.health, fighter.energy)
        self.forced = forced_turn(fighter) if fighter.conditions else None
        self.rank = fighter.health + DOWN_RANK * fighter.is_down if fighter.in_play else None
        self.known: _Branches = {}


class _Fork(NamedTuple):
    """A die that an event needs, and what follows from each span of it."""

    name: str
    check: Check | None
    cuts: list[int]
    branches: "_Branches"

    def roll(self, dice: Dice) -> int:
        return dice.test(self.name, self.check) if self.check else dice.roll(self.name)

    def span(self, face: int) -> int:
        return bisect(self.cuts, face) if self.check else face


_Branches = dict[Hashable, Form | _Fork]


class _Recorder(Dice):
    """Gives the `faces` that are already rolled, then rolls `dice` and notes each new fork."""

    def __init__(self, faces: list[int], dice: Dice) -> None:
        self._faces, self._dice = faces, dice
        self.forks: list[tuple[_Fork, int]] = []

    def _face(self, name: str, check: Check | None) -> int:
        if self._faces:
            return self._faces.pop(0)
        fork = _Fork(name, check, check.cuts if check else [], {})
        self.forks.append((fork, face := fork.roll(self._dice)))
        return face

    def roll(self, name: str, index: int = 0) -> int:
        return self._face(name, None)

    def test(self, name: str, check: Check) -> int:
        return self._face(name, check)


def _struck(rulings: Rulings, impact: Impact, ids: Ids, target: Fighter, dice: Dice) -> Fighter:
    return Turn(_STAND_IN, target, _ATTACK, dice, rulings, ids).suffer(impact).target


def _striking(rulings: Rulings, impact: Impact, ids: Ids, actor: Fighter, dice: Dice) -> Fighter:
    return Turn(actor, _STAND_IN, _ATTACK, dice, rulings, ids).suffer(impact).attacker


def _alone(rulings: Rulings, kind: str, actor: Fighter, dice: Dice) -> Fighter:
    return Turn(actor, actor, Action(kind), dice, rulings, (0, 0)).run(None).attacker


class Forms:
    """For fights between the same fighters, under the same rules."""

    def __init__(self, rulings: Rulings) -> None:
        self.rulings, self._unread = rulings, unread_conditions(rulings)
        self._room = MOST_CHANGES
        self._forms: dict[Hashable, Form] = {}
        self._profiles: dict[Hashable, Profile] = {}
        self._events: dict[Hashable, Event] = {}
        self._impacts: dict[Hashable, tuple[Event, Event]] = {}
        self._verdicts: dict[Hashable, tuple[Event, Event]] = {}
        self._alone = cache(lambda kind: partial(_alone, rulings, kind))
        self.opening: Event = lambda each, _dice: upkeep.opening_turn(each, rulings, [])
        self.closing: Event = lambda each, _dice: upkeep.closing_turn(each)
        self.leaving: Event = lambda each, _dice: upkeep.leaving_fight(each, rulings, [])
        self.ticking: Callable[[int], Event] = cache(
            lambda owner: lambda each, _dice: upkeep.ticked(each, owner, rulings, [])
        )

    def of(self, kind: int, fighter: Fighter) -> Form:
        """`kind` stands for all on their sheet that a fight does not change."""
        f = fighter
        owned = (f.spare_weapons or f.spare_projectiles) and (
            (f.weapon, f.projectile, f.spare_weapons, f.spare_projectiles)
        )
        passing = f.conditions, f.timers, f.stance, f.survived, f.ambushing
        key = kind, f.health, f.energy, passing, wear_of(f), owned
        if form := self._forms.get(key):
            return form
        look = kind, blow_state(f, self._unread)
        profile = self._profiles.get(look) or remember(
            self._profiles, look, Profile(f, self.rulings), MOST_PROFILES
        )
        form = Form(kind, f, key, profile)
        if self._room > 0:
            self._forms[key], self._room = form, self._room - 1
        return form

    def after(self, form: Form, event: Event, dice: Dice) -> Form:
        branches, faces = form.known, []
        key: Hashable = event
        while isinstance(known := branches.get(key), _Fork):
            faces.append(face := known.roll(dice))
            branches, key = known.branches, known.span(face)
        if known:
            return known
        recorder = _Recorder(faces, dice)
        fighter = event(form.fighter, recorder)
        after = form if fighter is form.fighter else self.of(form.kind, fighter)
        if self._room > 0:
            for fork, face in recorder.forks:
                branches[key] = fork
                branches, key = fork.branches, fork.span(face)
            branches[key], self._room = after, self._room - 1
        return after

    def turn(
        self, actor: Form, target: Form, ids: Ids, action: Action, blow: Blow | None, dice: Dice
    ) -> tuple[Form, Form]:
        """Both, as `Turn.run` leaves them. Any `blow` with the same figures will do."""
        if blow and not action.force_wound:
            rolled = throw(blow.guard, blow.attack, dice)
            key = blow, verdict(blow.parry.reading, blow.thrust.reading, rolled)
            struck, striking = self._verdicts.get(key) or self._shared(*key, ids, dice)
            # The first lookup of `after` is spelt out: it is all that most turns need.
            if type(theirs := target.known.get(struck)) is not Form:
                theirs = self.after(target, struck, dice)
            if type(own := actor.known.get(striking)) is not Form:
                own = self.after(actor, striking, dice)
            return own, theirs
        if not action.is_attack:
            own = self.after(actor, self._alone(action.kind), dice)
            return own, own
        blow = blow or Blow(actor.fighter, target.fighter, action, self.rulings)
        result = Turn(actor.fighter, target.fighter, action, dice, self.rulings, ids).run(blow)
        return self.of(actor.kind, result.attacker), self.of(target.kind, result.target)

    def _shared(self, blow: Blow, verdict: Verdict, ids: Ids, dice: Dice) -> tuple[Event, Event]:
        """What befalls the target, and the attacker."""
        impact = blow.impact_of(verdict)
        # A timer names its owner.
        timed = impact.effects or impact.suffers
        # The dice of effort come before any test.
        rolled = [dice.roll(each.die) for each in impact.costs if each.die]
        key = impact[:-1], timed and ids, *rolled
        if (events := self._impacts.get(key)) is None:
            events = self._split(impact, iter(rolled), ids)
            remember(self._impacts, key, events, MOST_IMPACTS)
        if not (timed or rolled):
            remember(self._verdicts, (blow, verdict), events, MOST_IMPACTS)
        return events

    def _split(self, impact: Impact, rolled: Iterator[int], ids: Ids) -> tuple[Event, Event]:
        costs = [c._replace(points=next(rolled), die=None) if c.die else c for c in impact.costs]
        theirs = tuple([each for each in costs if each.payer != "attacker"])
        own = tuple([each for each in costs if each.payer != "defender"])
        return (
            self._event(_struck, impact._replace(costs=theirs, suffers=(), steps=()), ids),
            self._event(_striking, Impact(own, suffers=impact.suffers), ids),
        )

    def _event(self, play: Callable[..., Fighter], impact: Impact, ids: Ids) -> Event:
        key = play, impact, ids if impact.effects or impact.suffers else (0, 1)
        event: Event = self._events.get(key) or partial(play, self.rulings, *key[1:])
        return remember(self._events, key, event, MOST_IMPACTS)
