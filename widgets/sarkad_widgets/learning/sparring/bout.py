"""A bout as it is kept: a saved fight, and whatever has been decided of the turn to come."""

import json
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from sarkad import d100, log
from sarkad.core.dice import Dice
from sarkad.core.fields import listed
from sarkad.data.codec import Document, require
from sarkad.data.entries import read_action, write_action
from sarkad.files.saves import read_record, write_save
from sarkad.games import Game, game_of
from sarkad.log import Action, Entry, Fight
from sarkad.record import Record
from sarkad_widgets.learning.lessons import OPPONENT, PLAYER


class Bout(NamedTuple):
    """The player's attack is `declared` until the opponent has chosen a defence.

    The opponent's turn is `announced` whole, once for each answer that the player may give.
    """

    record: Record
    declared: d100.Action | None = None
    announced: tuple[Action, ...] = ()

    @classmethod
    def begun(cls, start: Entry, seed: int) -> "Bout":
        return cls(Record.of([start], start.fight.fighters[OPPONENT].name, str(seed)))

    @property
    def fight(self) -> Fight:
        return self.record.fight

    @property
    def turns(self) -> Iterator[tuple[Fight, Action]]:
        """Each action, after the fight that it was played in."""
        for before, entry in pairwise(self.record.history):
            if entry.action:
                yield before.fight, entry.action

    @property
    def is_opponents_move(self) -> bool:
        undecided = self.fight.active == OPPONENT and not self.announced
        return not self.fight.over and bool(self.declared or undecided)

    def played(self, action: Action, dice: Dice | None = None) -> "Bout":
        return Bout(self.record.then(log.play(self.fight, action, dice or self.record.dice)))

    def chosen(self, action: Action, dice: Dice | None = None) -> "Bout":
        """By the player. An attack of theirs has to wait for its defence."""
        aimed = (self.fight.active, action.target) == (PLAYER, OPPONENT)
        if aimed and isinstance(action, d100.Action) and action.is_attack:
            return self._replace(declared=action)
        return self.played(action, dice)


def _write_move(action: Action) -> Document:
    return {"what": action.kind, "action": write_action(action)}


def _read_move(data: Document, fight: Fight) -> Action:
    kind = fight.rulings.house.named(data["what"])
    action = read_action(kind, data["action"], fight, game_of(fight))
    require(not log.refusal(fight, action))
    return action


def write_bout(bout: Bout) -> Document:
    optional = {
        "declared": bout.declared and _write_move(bout.declared),
        "announced": [*map(_write_move, bout.announced)],
    }
    return {"fight": json.loads(write_save(bout.record))} | {k: v for k, v in optional.items() if v}


def read_bout(kept: Document, game: Game) -> Bout:
    """A wrong shape raises `codec.DAMAGE`."""
    record = read_record(kept["fight"])
    bout, fight = Bout(record), record.fight
    require(game_of(fight) is game and all(len(e.fight.fighters) == 2 for e in record.entries))
    if "declared" in kept:
        bout = bout.chosen(_read_move(kept["declared"], fight))
        require(bout.declared)
        return bout
    announced = tuple(_read_move(each, fight) for each in listed(kept.get("announced", [])))
    require(not announced or fight.active == OPPONENT)
    return bout._replace(announced=announced)
