"""The Arena's grades, and the rewards that they give."""

from sarkad import arena, log, overrides
from sarkad.core.catalogue import _, number
from sarkad.record import Record
from sarkad.text.working import head
from sarkad_widgets.forms.sheet_form import ask_grade
from sarkad_widgets.kit.form import Form
from sarkad_widgets.kit.html import tag
from sarkad_widgets.kit.results import note
from sarkad_widgets.table.context import Context, pressed
from sarkad_widgets.table.turn import flow
from sarkad_widgets.table.turn.form import submit


def ask(form: Form, record: Record) -> dict[int, float | None]:
    """Draw each fighter's grade with its reward, and return the grades still to be recorded."""
    fight, given, grades = record.fight, log.given_rewards(record.history), {}
    assert isinstance(fight, arena.Fight)
    form.add(note(_("Grade each player. Leave a creature's grade empty.")))
    for id_ in fight.present:
        fighter = fight.fighters[id_]
        label = _("{who}: grade out of 20", who=fighter.name)
        shown = "" if fighter.grade is None else number(fighter.grade, places=20)
        with form.box("div", data_key=f"grade-{id_}"):
            grade = ask_grade(form, f"grade_{id_}", label, shown)
            reward = given.get(fighter.name) if grade == fighter.grade else None
            if grade != fighter.grade or (grade is not None and not reward):
                grades[id_] = grade
                reward = None if grade is None else arena.reward(grade, fight.rulings).steps[0]
            form.add(tag("p.sk-reward", head(reward) if reward else "", aria_live="polite"))
    if grades:
        submit(form, _("Record the grades"), "grade")
    return grades


@pressed("turn")
def on_grade(table: Context, _value: str) -> None:
    fight, entries = table.fight, []
    for id_, grade in table.read(lambda form: ask(form, table.record)).items():
        entries.append(overrides.set_values(fight, id_, {"grade": grade}))
        fight = entries[-1].fight
    flow.enter(table, *entries, stay=True)
