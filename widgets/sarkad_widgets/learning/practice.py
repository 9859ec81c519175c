"""Endless questions at the end of a chapter."""

from collections.abc import Sequence
from random import Random

from sarkad import bounds
from sarkad.catalogue import N_, _
from sarkad.files import columns
from sarkad.log import Fighter
from sarkad_widgets import results
from sarkad_widgets.controls import button, row
from sarkad_widgets.form import Form
from sarkad_widgets.html import Content, tag
from sarkad_widgets.learning import arena_questions, questions
from sarkad_widgets.learning.progress import Remembering
from sarkad_widgets.learning.questions import Maker, Question
from sarkad_widgets.sheet_form import row_of

CHAPTERS: dict[str, Sequence[Maker]] = {
    "fight": (questions.initiative, questions.failed_defence),
    "starting": (questions.outnumbering, questions.surprised_roll, questions.initiative),
    "death": (questions.death_test,),
    "attacks": (questions.damage, questions.attack_roll),
    "locations": (questions.limb_hit,),
    "defences": (questions.defence_roll, questions.failed_defence),
    "outcome": (questions.failed_defence, questions.energy),
    "arena-actions": (arena_questions.attack,),
    "arena-spells": (arena_questions.spell, arena_questions.duration),
    "arena-rewards": (arena_questions.reward,),
}


def _given(fighter: Fighter, keys: Sequence[str]) -> Content:
    values = row_of(fighter)
    facts = [
        tag("span.sk-term", tag("b", values[k]), " ", tag("small", columns.label(k))) for k in keys
    ]
    return tag("div.sk-card", tag("b", fighter.name), tag("div.sk-sum", facts)) if keys else None


class Practice(Remembering):
    """Question N of a chapter is always the same; `values["checked"]` is the one just answered."""

    TITLE = N_("Practice")

    def __init__(self, chapter: str) -> None:
        self.chapter = bounds.one_of(chapter, CHAPTERS)
        super().__init__()

    @property
    def key(self) -> str:
        return f"{super().key}.{self.chapter}"

    def question(self, number: int) -> Question:
        makers = CHAPTERS[self.chapter]
        return makers[number % len(makers)](Random(f"{self.chapter}/{number}"), self.rulings)

    def _ask(self, form: Form) -> int | None:
        return form.optional("answer", _("Your answer"), None)

    def view(self, form: Form) -> None:
        checked = self.values.get("checked")
        question = self.question(self.count("asked") if checked is None else int(checked))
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
                form.add(verdict, results.working(question.steps))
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
            self.remember(asked=asked + 1, right=right)
            self.values["checked"] = str(asked)
            self.focus(".sk-told")

    def on_next(self, _value: str) -> None:
        self.values = {}
        self.focus(".sk-question")
