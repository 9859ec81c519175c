"""Each state that a simulated fighter is met in, and what the engine made of it before.

A blow does one thing to its target and another to its attacker, and neither reads the other's
gauges. So each is remembered with the one fighter, and serves against any foe. Nobody reads the
steps, so clones share their forms, and may swap names.
"""

from bisect import bisect
from collections.abc import Callable, Hashable, Iterable
from functools import cache, lru_cache, partial
from typing import NamedTuple

from sarkad.core import bounds
from sarkad.core.dice import Dice
from sarkad.core.frozen import evolve
from sarkad.core.order import Timer
from sarkad.core.rulings import Rulings
from sarkad.core.steps import Check
from sarkad.d100 import Action, Fighter, upkeep
from sarkad.d100.blows import Blow, Impact
from sarkad.d100.turns import Turn
from sarkad.d100.verdicts import throw, verdict
from sarkad.odds.healing import needs_help
from sarkad.odds.repertoire import Profile, blow_state, remember, unread_conditions, wear_of
from sarkad.odds.tactics import forced_turn

# Once so many changes are known, none is added: the first met are those that come back most.
MOST_CHANGES = 20_000
MOST_PROFILES = 2_048
MOST_IMPACTS = 4_096
_DOWN = bounds.MAX_NUMBER + 1  # more than anyone's health
# Something that befalls one fighter. It is remembered by its identity.
Event = Callable[[Fighter, Dice], Fighter]
# What a blow does to its target, and to its attacker.
Shares = tuple[Event, Event]
Ids = tuple[int, int]
# In a form, a timer on its bearer's own turns has this owner, so that clones have the same.
OWN, _NOBODY = -1, -2
_ATTACK = Action("natural")
# Takes the other part in a blow, and pays what they must without ever needing a die.
_STAND_IN = Fighter("?", bounds.MAX_NUMBER, energy=bounds.MAX_NUMBER)


def _retimed(fighter: Fighter, old: int, new: int) -> Fighter:
    if not fighter.timers:
        return fighter
    timers = [(key, Timer(new, t.turns) if t.owner == old else t) for key, t in fighter.timers]
    return evolve(fighter, timers=tuple(timers))


class Form:
    """A fighter of one `kind` in one `state`.

    Enemies strike the lowest `rank`, which is None for one who is out of play.
    """

    def __init__(self, kind: int, fighter: Fighter, state: Hashable, profile: Profile) -> None:
        self.kind, self.fighter, self.state, self.profile = kind, fighter, state, profile
        self.side, self.gauges = fighter.side, (fighter.health, fighter.energy)
        self.forced = forced_turn(fighter) if fighter.conditions else None
        self.rank = fighter.health + _DOWN * fighter.is_down if fighter.in_play else None
        self.standing, self.needs_help = fighter.is_standing, needs_help(fighter)
        self.known: _Branches = {}

    def at(self, number: int) -> Fighter:
        """As a fight has them, with that id."""
        return _retimed(self.fighter, OWN, number)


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


def _struck(rulings: Rulings, impact: Impact, by: int, target: Fighter, dice: Dice) -> Fighter:
    return Turn(_STAND_IN, target, _ATTACK, dice, rulings, (by, OWN)).suffer(impact).target


def _striking(rulings: Rulings, impact: Impact, actor: Fighter, dice: Dice) -> Fighter:
    return Turn(actor, _STAND_IN, _ATTACK, dice, rulings, (OWN, _NOBODY)).suffer(impact).attacker


def _alone(rulings: Rulings, action: Action, actor: Fighter, dice: Dice) -> Fighter:
    return Turn(actor, actor, action, dice, rulings, (OWN, OWN)).run(None).attacker


def _shares(event: Callable[..., Event], impact: Impact, by: int, efforts: Iterable[int]) -> Shares:
    rolled = iter(efforts)
    costs = [c._replace(points=next(rolled), die=None) if c.die else c for c in impact.costs]
    theirs = impact._replace(costs=tuple([c for c in costs if c.payer != "attacker"]), suffers=())
    own = Impact(tuple([c for c in costs if c.payer != "defender"]), suffers=impact.suffers)
    return event(_struck, theirs, by), event(_striking, own)


class Forms:
    """For fights between the same fighters, under the same rules."""

    def __init__(self, rulings: Rulings) -> None:
        self.rulings, self._unread = rulings, unread_conditions(rulings)
        self._room = MOST_CHANGES
        self._forms: dict[Hashable, Form] = {}
        self._profiles: dict[Hashable, Profile] = {}
        self._verdicts: dict[Hashable, tuple[Impact, Shares | None]] = {}
        event = lru_cache(MOST_IMPACTS)(lambda play, *known: partial(play, rulings, *known))
        self._shares = lru_cache(MOST_IMPACTS)(partial(_shares, event))
        self._alone = cache(lambda kind: partial(_alone, rulings, Action(kind)))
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

    def entering(self, kind: int, fighter: Fighter, number: int) -> Form:
        """`of`, for one who has that id in a fight."""
        return self.of(kind, _retimed(fighter, number, OWN))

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
            thrust, parry = blow.thrust, blow.parry
            read = verdict(parry.reading, thrust.reading, throw(parry.check, thrust.check, dice))
            key = thrust.likeness, parry.likeness, read
            impact, events = self._verdicts.get(key) or self._learn(key, blow.decided(*read))
            struck, striking = events or self._split(impact, ids[0], dice)
            # The first lookup of `after` is spelt out: it is all that most turns need.
            if type(theirs := target.known.get(struck)) is not Form:
                theirs = self.after(target, struck, dice)
            if type(own := actor.known.get(striking)) is not Form:
                own = self.after(actor, striking, dice)
            return own, theirs
        if not action.is_attack:
            own = self.after(actor, self._alone(action.kind), dice)
            return own, own
        both = actor.at(ids[0]), target.at(ids[1])
        result = Turn(*both, action, dice, self.rulings, ids).run(
            blow or Blow(*both, action, self.rulings)
        )
        own = self.entering(actor.kind, result.attacker, ids[0])
        return own, self.entering(target.kind, result.target, ids[1])

    def _learn(self, key: Hashable, impact: Impact) -> tuple[Impact, Shares | None]:
        """The impact, and its shares if they are the same at every turn."""
        impact = impact._replace(steps=())
        varies = self._names_striker(impact) or any(each.die for each in impact.costs)
        shares = None if varies else self._shares(impact, _NOBODY, ())
        return remember(self._verdicts, key, (impact, shares), MOST_IMPACTS)

    def _names_striker(self, impact: Impact) -> bool:
        rows = self.rulings.conditions
        timers = (rows[each.condition].timer(_NOBODY, OWN) for each in impact.effects)
        return any(timer and timer.owner != OWN for timer in timers)

    def _split(self, impact: Impact, striker: int, dice: Dice) -> Shares:
        # The dice of effort come before any test.
        efforts = tuple([dice.roll(each.die) for each in impact.costs if each.die])
        return self._shares(impact, striker if impact.effects else _NOBODY, efforts)
