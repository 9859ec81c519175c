"""One turn in the Arena, and the grades at the end."""

from dataclasses import replace

from sarkad import arena, log
from sarkad.arena.sheet import BOOSTABLE, MAX_GRADE, TARGETED
from sarkad.catalogue import _, number
from sarkad.files import typed
from sarkad.log import Entry
from sarkad.record import Record
from sarkad.text import words
from sarkad.text.working import reward_line
from sarkad_widgets.choices import action_options
from sarkad_widgets.form import Form, Option
from sarkad_widgets.html import tag
from sarkad_widgets.table import memory
from sarkad_widgets.table.turn import ask_target, submit


def ask_turn(form: Form, record: Record, fight: arena.Fight) -> Entry | None:
    """Draw the turn's fields, and return what the main button would log."""
    last = memory.last_action(record, arena.ACTIONS)
    kind = form.choice(
        "kind", _("Action"), action_options(arena.ACTIONS), last.what if last else ""
    )
    action, same = arena.Action(kind), memory.last_action(record, [kind])
    if kind in TARGETED:
        target = ask_target(
            form,
            fight,
            memory.last_action(record, TARGETED),
            lambda target: fight.refusal(arena.Action(kind, target)),
            _("Opponent") if kind == "boost" else "",
        )
        action = replace(action, target=target)
    if kind == "boost":
        stats = [Option(stat, words.label(stat)) for stat in BOOSTABLE]
        action = replace(
            action, stat=form.choice("stat", _("Stat"), stats, memory.word(same, "stat"))
        )
    with form.grid():
        if kind == "spell":
            damage = form.number(
                "damage", words.label("spell-damage"), memory.number(same, "damage")
            )
            action = replace(action, damage=damage)
        if kind == "boost":
            amount = form.number("amount", _("Amount"), memory.number(same, "amount"))
            able = [n for n in fight.present if fight.fighters[n].in_play]
            options = [Option(str(n), fight.fighters[n].name) for n in able]
            recipient = form.select("recipient", _("Recipient"), options, str(fight.active))
            action = replace(action, amount=amount, recipient=int(recipient))
    submit(form, _("Play the turn"), "play", record.played)
    return None if form.errors else log.play(fight, action)


def ask_grades(form: Form, fight: arena.Fight) -> dict[int, float | None]:
    """Each fighter's grade, with the reward that it earns. A creature's stays empty."""

    def read(text: str) -> float | None:
        return typed.decimal(text, MAX_GRADE) if text.strip() else None

    grades = {}
    for id_ in fight.present:
        fighter = fight.fighters[id_]
        label = _("{who}: grade out of 20", who=fighter.name)
        shown = "" if fighter.grade is None else number(fighter.grade, places=10)
        with form.box("div", data_key=f"grade-{id_}"):
            grades[id_] = grade = form.field(
                f"grade_{id_}", label, shown, read, inputmode="decimal"
            )
            earned = (
                "" if grade is None else reward_line(arena.reward(grade, fight.rulings).steps[0])
            )
            form.add(tag("p.sk-reward", earned, aria_live="polite"))
    if any(fight.fighters[id_].grade != grade for id_, grade in grades.items()):
        submit(form, _("Record the grades"), "grade")
    return grades
