"""The Arena's grades, and the rewards that they give."""

from typing import NamedTuple

from sarkad import Step, arena, log, overrides
from sarkad.arena.marks import Mark, grade
from sarkad.core.catalogue import _
from sarkad.record import Record
from sarkad.text.marks import in_full
from sarkad.text.working import head
from sarkad_widgets import settings
from sarkad_widgets.forms import marks as marking
from sarkad_widgets.forms.sheet_form import ask_grade
from sarkad_widgets.kit.form import Form
from sarkad_widgets.kit.html import tag
from sarkad_widgets.kit.results import note
from sarkad_widgets.table.context import Context, pressed
from sarkad_widgets.table.turn import flow
from sarkad_widgets.table.turn.form import submit


class Grading(NamedTuple):
    """While some marks are `missing`, the grade stays what it was."""

    grade: float | None
    marks: tuple[Mark, ...] = ()
    missing: int = 0


def _ask_grade(form: Form, id_: int, who: str, old: Grading) -> Grading:
    shown = "" if old.grade is None else in_full(old.grade)
    typed = ask_grade(form, f"grade_{id_}", _("{who}: grade out of 20", who=who), shown)
    return old if typed == old.grade else Grading(typed)


def _ask_marks(form: Form, id_: int, who: str, old: Grading) -> Grading:
    criteria = marking.in_force(form, [mark.criterion for mark in old.marks])
    is_given = (old.grade is not None and not old.marks) or f"grade_{id_}" in form.values
    if marking.ask_direct(form, f"grade_{id_}_direct", is_given):
        return _ask_grade(form, id_, who, old)
    marks = marking.ask_marks(form, f"grade_{id_}", criteria, old.marks)
    if not marks:
        return Grading(None) if old.marks else old
    if missing := len(criteria) - len(marks):
        return old._replace(missing=missing)
    form.add(marking.working(marks))
    return old if marks == old.marks else Grading(grade(marks), marks)


def _status(new: Grading, reward: Step | None) -> str:
    if new.missing:
        stays = _("No grade yet.")
        if new.grade is not None:
            stays = _("Until then, the grade stays {grade}.", grade=in_full(new.grade))
        return f"{marking.still_to_give(new.missing)} {stays}"
    if new.grade is None or not reward:
        return ""
    return f"{marking.out_of_twenty(new.grade)}. {head(reward)}"


def ask(form: Form, record: Record) -> dict[int, Grading]:
    """Draw each fighter's grade with its reward, and return the grades still to be recorded."""
    fight, given, grades = record.fight, log.given_rewards(record.history), {}
    assert isinstance(fight, arena.Fight)
    recorded = log.given_marks(record.history)
    form.add(note(_("Grade each player. Leave a creature's grade empty.")))
    for id_ in fight.present:
        fighter = fight.fighters[id_]
        old = Grading(fighter.grade, recorded.get(id_, ()))
        by_marks = bool(old.marks or settings.current().criteria)
        is_player = record.is_playable(fighter) or old.grade is not None
        graded = "" if old.grade is None else f" · {marking.out_of_twenty(old.grade)}"
        fold = form.fold((fighter.name, graded), f"grade-{id_}", is_player)
        with fold if by_marks else form.box("div", data_key=f"grade-{id_}"):
            new = (_ask_marks if by_marks else _ask_grade)(form, id_, fighter.name, old)
            reward = given.get(fighter.name) if new.grade == old.grade else None
            if new != old or (new.grade is not None and not reward):
                grades[id_] = new
                reward = (
                    None if new.grade is None else arena.reward(new.grade, fight.rulings).steps[0]
                )
            said = _status(new, reward) if by_marks else head(reward) if reward else ""
            style = "p.sk-note" if new.missing else "p.sk-reward"
            form.add(tag(style, said, aria_live="polite"))
    if any(not each.missing for each in grades.values()):
        submit(form, _("Record the grades"), "grade")
    return grades


@pressed("turn")
def on_grade(table: Context, _value: str) -> None:
    fight, entries = table.fight, []
    for id_, new in table.read(lambda form: ask(form, table.record)).items():
        if not new.missing:
            entry = overrides.set_values(fight, id_, {"grade": new.grade})
            entries.append(overrides.with_marks(entry, new.marks))
            fight = entry.fight
    flow.enter(table, *entries, stay=True)
