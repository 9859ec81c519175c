"""Endless questions at the end of a chapter."""

from collections.abc import Sequence
from functools import lru_cache, partial
from random import Random
from typing import ClassVar

from sarkad import Rulings
from sarkad.core import bounds
from sarkad.core.catalogue import N_, _, language
from sarkad.log import Fighter
from sarkad.text import words
from sarkad_widgets.forms.sheet_form import row_of
from sarkad_widgets.kit import results
from sarkad_widgets.kit.controls import button, row
from sarkad_widgets.kit.form import Form
from sarkad_widgets.kit.html import Content, tag
from sarkad_widgets.learning import arena_questions, questions
from sarkad_widgets.learning.progress import Remembering
from sarkad_widgets.learning.questions import Maker, Question

_SURPRISED = partial(questions.defence_roll, surprised=True)
CHAPTERS: dict[str, Sequence[Maker]] = {
    "fight": (questions.initiative, questions.failed_defence),
    "starting": (questions.outnumbering, _SURPRISED, questions.initiative),
    "death": (questions.death_test,),
    "attacks": (questions.damage, questions.attack_roll),
    "locations": (questions.limb_hit,),
    "defences": (questions.defence_roll, questions.failed_defence),
    "outcome": (questions.failed_defence, questions.energy),
    "arena-actions": (arena_questions.attack,),
    "arena-spells": (arena_questions.spell, arena_questions.duration),
    "arena-rewards": (arena_questions.reward,),
}


# No question comes back until at least this many others have been asked.
BATCH = 10
_MOST_DRAWS = 1_000


def _make(chapter: str, number: int, draw: int, rulings: Rulings) -> Question:
    makers = CHAPTERS[chapter]
    seed = f"{chapter}/{number}/{draw}" if draw else f"{chapter}/{number}"
    return makers[number % len(makers)](Random(seed), rulings)


@lru_cache(maxsize=32)
def _batch(chapter: str, index: int, _lang: str) -> dict[object, int]:
    """For each question of a batch in turn, what it shows and the draw that gave it.

    An odd batch avoids both its neighbours, so no batch needs all those before it.
    """
    neighbours = (index - 1, index + 1) if index % 2 else ()
    taken = {shown for other in neighbours for shown in _batch(chapter, other, _lang)}
    batch: dict[object, int] = {}
    for number in range(index * BATCH, (index + 1) * BATCH):
        for draw in range(_MOST_DRAWS):
            question = _make(chapter, number, draw, Rulings())
            shown = question.text, *(row_of(who)[k] for who, keys in question.given for k in keys)
            if shown not in taken:
                break
        else:
            raise LookupError(f"{chapter} has too few different questions")
        taken.add(shown)
        batch[shown] = draw
    return batch


def _given(fighter: Fighter, keys: Sequence[str]) -> Content:
    values = row_of(fighter)
    facts = [
        tag("span.sk-term", tag("b", values[k]), " ", tag("small", words.column(k))) for k in keys
    ]
    return tag("div.sk-card", tag("b", fighter.name), tag("div.sk-sum", facts)) if keys else None


class Practice(Remembering):
    """Question N of a chapter is always the same; `values["checked"]` is the one just answered."""

    FIELDS: ClassVar = {"answer": None}
    TITLE = N_("Practice")

    def __init__(self, chapter: str) -> None:
        self.chapter = bounds.one_of(chapter, CHAPTERS)
        super().__init__()

    @property
    def progress_name(self) -> str:
        return f"{super().progress_name}.{self.chapter}"

    def question(self, number: int, rulings: Rulings | None = None) -> Question:
        index, place = divmod(number, BATCH)
        draw = list(_batch(self.chapter, index, language()).values())[place]
        return _make(self.chapter, number, draw, rulings or self.rulings)

    def _ask(self, form: Form) -> int | None:
        return form.optional("answer", _("Your answer"), None)

    def view(self, form: Form) -> None:
        checked = self.values.get("checked")
        rulings = (checked and self.kept_rulings()) or self.rulings
        question = self.question(int(checked or self.count("asked")), rulings)
        with form.box("div.sk-fields"):
            form.add(tag("p.sk-question", question.text, tabindex=-1))
            with form.box("div.sk-cards"):
                form.add(*(card for each in question.given if (card := _given(*each))))
            if checked is None:
                with form.grid():
                    unanswered = self._ask(form) is None
                check = button(
                    _("Check"), "check", style="sk-primary", disabled=unanswered, data_default=True
                )
                form.add(row(check))
            else:
                verdict = self._verdict(question, self._ask(form.draft()))
                form.add(verdict, results.working(question.steps, house=rulings.house))
                form.add(row(button(_("Next question"), "next", style="sk-primary")))
            if asked := self.count("asked"):
                right = min(asked, self.count("right"))
                score = _("Right answers: {right} of {asked}.", right=right, asked=asked)
                form.add(results.note(score))

    def _verdict(self, question: Question, answer: int | None) -> Content:
        if answer == question.answer:
            return tag(
                "p.sk-told.sk-right", _("✓ Yes, it is {answer}.", answer=answer), tabindex=-1
            )
        wrong = _("✗ It is {answer}, not {given}.", answer=question.answer, given=answer)
        return tag("p.sk-told.sk-wrong", wrong, " ", question.slips.get(answer or 0), tabindex=-1)

    def tools(self) -> Content:
        return button(_("Reset"), "reset", style="sk-quiet", disabled=not self.count("asked"))

    def on_check(self, _value: str) -> None:
        answer, asked = self._ask(Form(self.uid, self.values, {})), self.count("asked")
        if answer is not None and "checked" not in self.values:
            right = self.count("right") + (answer == self.question(asked).answer)
            self.remember(asked=asked + 1, right=right, rulings=self.rulings.as_table())
            self.values["checked"] = str(asked)
            self.focus(".sk-told")

    def on_next(self, _value: str) -> None:
        self.values = {}
        self.focus(".sk-question")
