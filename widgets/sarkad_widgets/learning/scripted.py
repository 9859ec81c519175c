"""Playing a guided fight's script under house numbers."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache

from sarkad import Numbers, Rulings, SarkadError, log
from sarkad.core.numbers import ORIGINAL_NUMBERS
from sarkad.core.steps import D100
from sarkad.log import Entry, Fight, Fighter
from sarkad_widgets.learning.lessons import Choice, Lesson

_INITIATIVE = {"initiative": [70, 30]}
_LEEWAY = 10
_THRESHOLDS = {
    "attack": "attack_threshold",
    "defence": "defence_threshold",
    "adrenaline": "adrenaline_threshold",
    "own_adrenaline": "adrenaline_threshold",
    "survival": "survival_threshold",
}


def _begin(cast: Sequence[Fighter], numbers: Numbers) -> Entry:
    return log.begin(cast, Rulings(numbers=numbers), _INITIATIVE)


def legal(lesson: Lesson, fight: Fight) -> dict[str, Choice]:
    return {str(n): c for n, c in enumerate(lesson.choices) if not log.refusal(fight, c.action)}


def play(fight: Fight, lesson: Lesson, choice: Choice) -> Entry:
    """Each set die moves with its threshold, to pass or fail by as much as the script meant."""
    dice = dict(lesson.dice)
    for die in dice.keys() & _THRESHOLDS:
        moved = fight.rulings.numbers[_THRESHOLDS[die]] - ORIGINAL_NUMBERS[_THRESHOLDS[die]]
        dice[die] = min(D100, max(1, dice[die] + moved))
    return log.play(fight, choice.action, dice)


def _story(entry: Entry) -> list[object]:
    """What happened, without how much."""
    return [
        (s.kind, s.who, s.detail, s.passed, bool(s.value), [term.key for term in s.terms])
        for s in entry.steps
    ]


def stage(cast: Sequence[Fighter], lessons: Sequence[Lesson], numbers: Numbers) -> Entry:
    """The start of a fight whose every path tells the script's story, under `numbers` if any does.

    No lesson states the opponent's health, so it gives a little to bring the end on the right turn.
    """
    meant = _begin(cast, ORIGINAL_NUMBERS)
    if numbers == ORIGINAL_NUMBERS:
        return meant

    @cache
    def turns(fight: Fight, turn: int) -> list[Entry]:
        lesson = lessons[turn]
        return [play(fight, lesson, choice) for choice in legal(lesson, fight).values()]

    @cache
    def holds(script: Fight, own: Fight, turn: int) -> bool:
        return turn == len(lessons) or all(
            _story(a) == _story(b) and holds(a.fight, b.fight, turn + 1)
            for a, b in zip(turns(script, turn), turns(own, turn), strict=True)
        )

    player, opponent = cast
    for more in sorted(range(-_LEEWAY, _LEEWAY + 1), key=abs):
        health = opponent.health + more
        own = _begin([player, replace(opponent, health=health, max_health=health)], numbers)
        # A path that leaves the script can ask for a die that the script does not set.
        with suppress(SarkadError):
            if holds(meant.fight, own.fight, 0):
                return own
    return meant
