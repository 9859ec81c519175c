"""One turn in the Arena."""

from dataclasses import replace

from sarkad import arena
from sarkad.arena.sheet import BOOSTABLE, TARGETED
from sarkad.core import bounds
from sarkad.core.catalogue import _
from sarkad.record import Record
from sarkad.text import words
from sarkad_widgets.forms.choices import action_options
from sarkad_widgets.forms.spells import FIGURES
from sarkad_widgets.kit.form import Form, Option
from sarkad_widgets.table.turn import habits, spells
from sarkad_widgets.table.turn.belongings import ask_action
from sarkad_widgets.table.turn.form import ask_target


def _ask_kind(form: Form, record: Record) -> arena.Action:
    last = habits.last_action(record, arena.ACTIONS)
    options: list[Option[str]] = action_options(arena.ACTIONS)
    kind, spell = ask_action(form, record, options, last, last.what if last else "")
    if not isinstance(spell, arena.Spell):
        return arena.Action(bounds.one_of(kind, arena.ACTIONS))
    action = arena.Action(spell.kind, damage=spell.damage, amount=spell.amount, spell=spell.name)
    return replace(action, stat=spell.stat) if spell.stat else action


def ask_choices(form: Form, record: Record, fight: arena.Fight) -> arena.Action:
    action = _ask_kind(form, record)
    kind, same = action.kind, habits.last_choices(record, action)
    typed = kind in FIGURES and not action.spell
    if kind in TARGETED:
        target = ask_target(
            form,
            fight,
            habits.last_action(record, TARGETED),
            lambda target: fight.refusal(arena.Action(kind, target)),
            _("Opponent") if kind == "boost" else "",
        )
        action = replace(action, target=target)
    if typed and kind == "boost":
        stats = [Option(stat, words.label(stat)) for stat in BOOSTABLE]
        action = replace(action, stat=form.choice("stat", _("Stat"), stats, same.stat))
    with form.box("div.sk-line", data_key="numbers"):
        if typed:
            action = replace(action, spell=spells.ask_name(form, fight.actor, same))
        if typed and kind == "spell":
            damage = form.number("damage", words.label("spell-damage"), same.damage)
            action = replace(action, damage=damage)
        if typed and kind == "boost":
            action = replace(action, amount=form.number("amount", _("Amount"), same.amount))
        if kind == "boost":
            able = [n for n in fight.present if fight.fighters[n].in_play]
            options = [Option(str(n), fight.fighters[n].name) for n in able]
            usual = same.recipient if same.recipient in able else fight.active
            recipient = form.select("recipient", _("Recipient"), options, str(usual))
            action = replace(action, recipient=int(recipient))
    return action
