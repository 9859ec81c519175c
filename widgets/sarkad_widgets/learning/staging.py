"""Playing a guided fight's script under house numbers."""

from collections.abc import Sequence

from sarkad import Numbers, Rulings, log
from sarkad.core.numbers import ORIGINAL_NUMBERS
from sarkad.core.steps import D100
from sarkad.log import Entry, Fight, Fighter
from sarkad_widgets.learning.lessons import Choice, Lesson

_INITIATIVE = {"initiative": [70, 30]}
_THRESHOLDS = {
    "attack": "attack_threshold",
    "defence": "defence_threshold",
    "adrenaline": "adrenaline_threshold",
    "own_adrenaline": "adrenaline_threshold",
    "survival": "survival_threshold",
}


def begin(cast: Sequence[Fighter], numbers: Numbers) -> Entry:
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


def holds(cast: Sequence[Fighter], lessons: Sequence[Lesson], numbers: Numbers) -> bool:
    """Whether every path tells the same story under `numbers` as under the originals."""
    pairs = {(begin(cast, ORIGINAL_NUMBERS).fight, begin(cast, numbers).fight)}
    for lesson in lessons:
        reached = set()
        for meant, own in pairs:
            for choice in legal(lesson, meant).values():
                before, after = play(meant, lesson, choice), play(own, lesson, choice)
                if _story(before) != _story(after):
                    return False
                reached.add((before.fight, after.fight))
        pairs = reached
    return True
