"""The guided first fights."""

from collections.abc import Callable, Sequence
from functools import cache, cached_property, partial
from typing import ClassVar

from sarkad import Numbers, Rulings, samples
from sarkad.core.catalogue import N_, _
from sarkad.games import SARKAD, game_of
from sarkad.log import Entry, Fight, Fighter
from sarkad.text import effects
from sarkad.text.numbers import worded
from sarkad.text.rules import RULES
from sarkad.text.sentences import sentence
from sarkad_widgets.kit import results
from sarkad_widgets.kit.controls import button, row
from sarkad_widgets.kit.form import Form
from sarkad_widgets.kit.html import Content, tag
from sarkad_widgets.learning import lessons, scripted
from sarkad_widgets.learning.lessons import Choice, Lesson
from sarkad_widgets.learning.progress import Remembering


def outcome(entry: Entry) -> Content:
    """What has just happened. The focus goes there, so the keyboard carries on from it."""
    told = sentence(entry.what, entry.actor, entry.target, entry.location, entry.steps)
    return tag("p.sk-told", told, tabindex=-1)


def standing(fight: Fight) -> Content:
    running = [
        results.note(_("{head}: {body}", head=each.name, body=", ".join(bonuses)))
        for each in fight.fighters
        if (bonuses := list(effects.bonuses(fight, each)))
    ]
    return results.standing(*fight.fighters), running


def _explanation(lesson: Lesson, choice: Choice, numbers: Numbers) -> Content:
    """The rule of what was picked comes first, then the lesson's own."""
    links = [
        results.rule_link(rule, _("The rule: {title}", title=_(RULES[rule].title)))
        for rule in dict.fromkeys([*choice.rules, *lesson.rules])
    ]
    said = tag("p.sk-prose", worded(choice.remark, numbers), " ", worded(lesson.moral, numbers))
    return said, tag("p.sk-rules", links)


class _Guide(Remembering):
    """The script holds under the book's own rulings and no house rules, so it keeps to them."""

    CAST: ClassVar[Sequence[Fighter]]
    LESSONS: ClassVar[Sequence[Lesson]]

    @cached_property
    def _start(self) -> Callable[[Numbers], Entry]:
        return cache(partial(scripted.stage, self.CAST, self.LESSONS))

    def start(self) -> Entry:
        """A fight under way keeps the numbers that it began with."""
        rulings = (self.kept_rulings() or Rulings()) if self.words("picks") else self.rulings
        return self._start(rulings.numbers)

    def _keep(self, picks: list[str]) -> None:
        changes = self.start().fight.rulings.numbers.changes()
        self.remember(picks=picks, **({"rulings": {"numbers": changes}} if changes else {}))

    def _other_numbers(self, fight: Fight) -> Content:
        own = self.rulings.numbers
        if self._start(own).fight.rulings.numbers == own or fight.rulings.numbers.changes():
            return results.other_numbers(fight, own)
        return results.note(
            _("This lesson uses the original numbers: its story would not hold under this book's.")
        )

    def replay(self) -> tuple[Entry, list[str], Choice | None]:
        """The latest entry, the picks that led to it, and the last of them."""
        entry, picks, choice = self.start(), [], None
        for lesson, pick in zip(self.LESSONS, self.words("picks"), strict=False):
            if pick not in (legal := scripted.legal(lesson, entry.fight)):
                break
            choice = legal[pick]
            entry = scripted.play(entry.fight, lesson, choice)
            picks.append(pick)
        return entry, picks, choice

    def view(self, form: Form) -> None:
        entry, picks, choice = self.replay()
        done, numbers = len(picks), entry.fight.rulings.numbers
        with form.box("div.sk-fields"):
            form.add(self._other_numbers(entry.fight))
            if self.rulings.house and game_of(entry.fight) is SARKAD:
                form.add(results.note(_("This lesson leaves out this book's house rules.")))
            if choice:
                form.add(outcome(entry), _explanation(self.LESSONS[done - 1], choice, numbers))
                with form.fold(_("The working"), "working", opened=True):
                    form.add(results.working(entry.steps))
            form.add(standing(entry.fight))
            if done == len(self.LESSONS):
                form.add(tag("h2.sk-lesson.sk-end", _("You have won your first fight!")))
                return
            lesson = self.LESSONS[done]
            turn = _("Turn {number} of {total}", number=done + 1, total=len(self.LESSONS))
            buttons = [
                button(_(each.label), "pick", f"{done}:{pick}", "sk-primary")
                for pick, each in scripted.legal(lesson, entry.fight).items()
            ]
            heading = tag(
                "h2.sk-lesson", tag("span.sk-kicker", turn), " ", _(lesson.title), tabindex=-1
            )
            form.add(heading, tag("p.sk-prose", worded(lesson.situation, numbers)), row(buttons))

    def tools(self) -> Content:
        unplayed = not self.words("picks")
        back = button(_("Back"), "back", style="sk-quiet", disabled=unplayed)
        return tag(
            "span", back, button(_("Start again"), "reset", style="sk-quiet", disabled=unplayed)
        )

    def on_pick(self, value: str) -> None:
        turn, _colon, pick = value.partition(":")
        picks = self.replay()[1]
        if int(turn) == len(picks):
            self._keep([*picks, pick])
            self.focus(".sk-told")

    def on_back(self, _value: str) -> None:
        self._keep(self.replay()[1][:-1])
        self.focus(".sk-lesson")


class FirstFight(_Guide):
    """A Sarkad fight in twelve turns, one idea at a time."""

    FIELDS: ClassVar = {}
    TITLE = N_("Your first fight")
    CAST = samples.AUDE, samples.BRIGAND
    LESSONS = lessons.SARKAD


class ArenaFirstFight(_Guide):
    """An Arena duel in nine turns, one idea at a time."""

    FIELDS: ClassVar = {}
    TITLE = N_("Your first duel")
    CAST = samples.ILSE, samples.OGRE
    LESSONS = lessons.ARENA
