"""One turn in the Arena, and the grades at the end."""

from dataclasses import replace

from sarkad import arena, log
from sarkad.arena.sheet import BOOSTABLE, TARGETED
from sarkad.core import bounds
from sarkad.core.catalogue import _, number
from sarkad.log import Entry
from sarkad.record import Record
from sarkad.text import words
from sarkad.text.working import head
from sarkad_widgets.forms.choices import action_options
from sarkad_widgets.forms.sheet_form import ask_grade
from sarkad_widgets.kit.form import Form, Option
from sarkad_widgets.kit.html import tag
from sarkad_widgets.kit.results import note
from sarkad_widgets.table.turn import habits as memory
from sarkad_widgets.table.turn.belongings import ask_action
from sarkad_widgets.table.turn.form import ask_target, submit, submit_turn


def _ask_kind(form: Form, record: Record) -> arena.Action:
    last = memory.last_action(record, arena.ACTIONS)
    options: list[Option[str]] = action_options(arena.ACTIONS)
    kind, spell = ask_action(form, record, options, last, last.what if last else "")
    if not isinstance(spell, arena.Spell):
        return arena.Action(bounds.one_of(kind, arena.ACTIONS))
    action = arena.Action(spell.kind, damage=spell.damage, amount=spell.amount, spell=spell.name)
    return replace(action, stat=spell.stat) if spell.stat else action


def ask_choices(form: Form, record: Record, fight: arena.Fight) -> arena.Action:
    action = _ask_kind(form, record)
    kind, same = action.kind, memory.last_action(record, [action.kind])
    if kind in TARGETED:
        target = ask_target(
            form,
            fight,
            memory.last_action(record, TARGETED),
            lambda target: fight.refusal(arena.Action(kind, target)),
            _("Opponent") if kind == "boost" else "",
        )
        action = replace(action, target=target)
    if kind == "boost" and not action.spell:
        stats = [Option(stat, words.label(stat)) for stat in BOOSTABLE]
        action = replace(
            action, stat=form.choice("stat", _("Stat"), stats, memory.word(same, "stat"))
        )
    with form.box("div.sk-line", data_key="numbers"):
        if kind == "spell" and not action.spell:
            damage = form.number(
                "damage", words.label("spell-damage"), memory.number(same, "damage")
            )
            action = replace(action, damage=damage)
        if kind == "boost" and not action.spell:
            amount = form.number("amount", _("Amount"), memory.number(same, "amount"))
            action = replace(action, amount=amount)
        if kind == "boost":
            able = [n for n in fight.present if fight.fighters[n].in_play]
            options = [Option(str(n), fight.fighters[n].name) for n in able]
            boosted = [step.who for step in same.steps if step.kind == "boost"] if same else []
            usual = next((n for n in able if fight.fighters[n].name in boosted), fight.active)
            recipient = form.select("recipient", _("Recipient"), options, str(usual))
            action = replace(action, recipient=int(recipient))
    return action


def ask_turn(form: Form, record: Record, fight: arena.Fight) -> Entry | None:
    """Draw the turn's fields, and return what the main button would log."""
    action = ask_choices(form, record, fight)
    submit_turn(form, record)
    return None if form.errors else log.play(fight, action)


def ask_grades(form: Form, record: Record) -> dict[int, float | None]:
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
