"""One turn in the Arena."""

from dataclasses import replace

from sarkad import arena
from sarkad.arena.sheet import BOOSTABLE, TARGETED
from sarkad.core import bounds
from sarkad.core.catalogue import _
from sarkad.record import Record
from sarkad.text import words
from sarkad_widgets.forms.choices import action_options
from sarkad_widgets.kit.form import Form, Option
from sarkad_widgets.table.turn import habits, spells
from sarkad_widgets.table.turn.belongings import ask_action
from sarkad_widgets.table.turn.form import ask_target


def _ask_kind(form: Form, record: Record, fight: arena.Fight) -> arena.Action:
    last = habits.last_action(record, arena.ACTIONS)
    options: list[Option[str]] = action_options(arena.ACTIONS)
    kind, spell = ask_action(form, record, options, last, last.what if last else "")
    if not isinstance(spell, arena.Spell):
        return arena.Action(bounds.one_of(kind, arena.ACTIONS))
    return arena.Action(spell.kind, spell=spell.name).cast_by(fight.actor)


def _ask_boost(
    form: Form, fight: arena.Fight, action: arena.Action, same: arena.Action
) -> arena.Action:
    if typed := not action.spell:
        stats = [Option(stat, words.label(stat)) for stat in BOOSTABLE]
        action = replace(action, stat=form.choice("stat", _("Stat"), stats, same.stat))
    with form.box("div.sk-line", data_key="numbers"):
        if typed:
            action = replace(action, spell=spells.ask_name(form, fight.actor, same))
            action = replace(action, amount=form.number("amount", _("Amount"), same.amount))
        able = [n for n in fight.present if fight.fighters[n].in_play]
        options = [Option(str(n), fight.fighters[n].name) for n in able]
        usual = same.recipient if same.recipient in able else fight.active
        recipient = form.select("recipient", _("Recipient"), options, str(usual))
    return replace(action, recipient=int(recipient))


def ask_choices(form: Form, record: Record, fight: arena.Fight) -> arena.Action:
    action = _ask_kind(form, record, fight)
    kind, same = action.kind, habits.last_choices(record, action)
    if kind == "spell" and not action.spell:
        action = spells.ask_typed(form, fight, action, same)
    if kind in TARGETED:
        last, legend = habits.last_aimed(record, action), _("Opponent") if kind == "boost" else ""
        action = replace(action, target=ask_target(form, fight, action, last, legend))
    return _ask_boost(form, fight, action, same) if kind == "boost" else action
