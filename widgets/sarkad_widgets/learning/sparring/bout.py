"""A bout as it is kept: a saved fight, and whatever has been decided of the turn to come."""

import json
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from sarkad import d100, log
from sarkad.core import bounds
from sarkad.core.dice import AnswerNeeded, Dice
from sarkad.core.fields import listed
from sarkad.data.codec import Document, require
from sarkad.data.entries import read_action, write_action
from sarkad.files.saves import read_record, write_save
from sarkad.games import Game, game_of
from sarkad.log import Action, Entry, Fight
from sarkad.odds.forecasts import Forecast
from sarkad.odds.regrets import Regret
from sarkad.record import Record
from sarkad_widgets.learning.lessons import OPPONENT, PLAYER


class Bout(NamedTuple):
    """The player's attack is `declared` until the opponent has chosen a defence.

    A turn that waits for the player is `announced` whole, once for each answer that they may give.
    Once the bout is over and `reviewed`, it has their worst `regret`, if any.
    """

    record: Record
    declared: d100.Action | None = None
    announced: tuple[Action, ...] = ()
    reviewed: bool = False
    regret: Regret | None = None

    @classmethod
    def begun(cls, start: Entry, seed: int) -> "Bout":
        hero, opponent = start.fight.fighters
        return cls(Record.of([start], opponent.name, str(seed), party=[hero.side]))

    @property
    def fight(self) -> Fight:
        return self.record.fight

    @property
    def turns(self) -> list[tuple[Fight, Action]]:
        """Each action, after the fight that it was played in."""
        pairs = pairwise(self.record.history)
        return [(before.fight, entry.action) for before, entry in pairs if entry.action]

    @property
    def is_opponents_move(self) -> bool:
        undecided = self.fight.active == OPPONENT and not self.announced
        return not self.fight.over and bool(self.declared or undecided)

    def played(self, action: Action, dice: Dice | None = None) -> "Bout":
        return Bout(self.record.then(log.play(self.fight, action, dice or self.record.dice)))

    def chosen(self, action: Action, dice: Dice | None = None) -> "Bout":
        """By the player. An attack of theirs has to wait for its defence."""
        aimed = (self.fight.active, action.target) == (PLAYER, OPPONENT)
        if aimed and isinstance(action, d100.Action) and action.is_attack and not self.announced:
            return self._replace(declared=action)
        return self.played(action, dice)

    def met(self, attack: d100.Action) -> "Bout":
        """The player's attack, with its defence. If the armour holds, they may force the wound."""
        try:
            return self.played(replace(attack, force_wound=None))
        except AnswerNeeded:
            return Bout(self.record, announced=_forced_or_not(attack))


def _forced_or_not(attack: d100.Action) -> tuple[Action, ...]:
    return tuple(replace(attack, force_wound=forces) for forces in (True, False))


def _write_move(action: Action) -> Document:
    return {"what": action.kind, "action": write_action(action)}


def _read_move(data: Document, fight: Fight) -> Action:
    return read_action(
        fight.rulings.house.named(data["what"]), data["action"], fight, game_of(fight)
    )


def _write_review(regret: Regret | None) -> Document:
    if not regret:
        return {}
    ends = [[each.least, each.most] for each in (regret.played, regret.best)]
    return {"turn": regret.turn, "best": _write_move(regret.best.action), "ends": ends}


def _read_review(data: Document, turns: list[tuple[Fight, Action]]) -> Regret | None:
    if not data:
        return None
    fight, played = turns[turn := bounds.whole(data["turn"], 0, len(turns) - 1)]
    require(all(-1 <= least <= most <= 1 for least, most in data["ends"]))
    after_played, after_best = data["ends"]
    best = Forecast(_read_move(data["best"], fight), *after_best)
    return Regret(turn, Forecast(played, *after_played), best)


def write_bout(bout: Bout) -> Document:
    kept: Document = {"fight": json.loads(write_save(bout.record))}
    if bout.declared:
        kept["declared"] = _write_move(bout.declared)
    if bout.announced:
        kept["announced"] = [*map(_write_move, bout.announced)]
    if bout.reviewed:
        kept["review"] = _write_review(bout.regret)
    return kept


def read_bout(kept: Document, game: Game) -> Bout:
    """A wrong shape raises `codec.DAMAGE`."""
    record = read_record(kept["fight"])
    bout, fight = Bout(record), record.fight
    require(game_of(fight) is game and all(len(e.fight.fighters) == 2 for e in record.entries))
    if "review" in kept:
        return bout._replace(reviewed=True, regret=_read_review(kept["review"], bout.turns))
    if "declared" in kept:
        bout = bout.chosen(_read_move(kept["declared"], fight))
        require(bout.declared and not log.refusal(fight, bout.declared))
        return bout
    announced = tuple(_read_move(each, fight) for each in listed(kept.get("announced", [])))
    require(not any(log.refusal(fight, each) for each in announced))
    if announced and fight.active == PLAYER:
        attack = announced[0]
        require(isinstance(attack, d100.Action) and announced == _forced_or_not(attack))
    return bout._replace(announced=announced)
