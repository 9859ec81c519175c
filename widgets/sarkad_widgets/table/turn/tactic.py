"""The arbiter's creatures: their tactic, and the defence that their attack waits for."""

from collections.abc import Mapping
from dataclasses import replace

from sarkad import creatures, d100
from sarkad.core import bounds
from sarkad.core.catalogue import _
from sarkad.creatures import Turn
from sarkad.log import Entry
from sarkad.odds.tactics import EXPERT, GUARDS
from sarkad.record import Crowd, Record
from sarkad.text import things, wording, words
from sarkad.text.sentences import sentence
from sarkad_widgets.kit.controls import button
from sarkad_widgets.kit.form import Form, Option
from sarkad_widgets.kit.html import Content, tag
from sarkad_widgets.kit.results import note
from sarkad_widgets.table.context import Context, changed, pressed
from sarkad_widgets.table.turn import flow, sarkad_turn
from sarkad_widgets.table.turn.belongings import ready
from sarkad_widgets.table.turn.dice import DAMAGE, ask_dice
from sarkad_widgets.table.turn.form import submit

PREFIX = "crowd_"


def awaited(record: Record) -> Turn | None:
    """The creature's attack that waits for a player's defence."""
    ready = record.crowd.playing and creatures.is_ready(record) and not creatures.drawing(record)
    turn = creatures.next_turn(record) if ready else None
    return turn if turn and turn.defences else None


def by_hand(record: Record) -> Record:
    return replace(record, crowd=record.crowd._replace(playing=False))


@pressed("turn")
def on_crowd(table: Context, played: str) -> None:
    # A late press names a turn that has already been played.
    if int(played) == ready(table).played:
        record = replace(table.record, crowd=table.record.crowd._replace(playing=True))
        table.open_fight.keep(flow.play_creatures(table, record, follows=False))
        flow.follow(table)
        flow.on_back(table)


def _by_hand_button() -> Content:
    return button(_("By hand"), "by-hand", style="sk-quiet")


@pressed("turn")
def on_by_hand(table: Context, _value: str) -> None:
    if turn := awaited(table.record):
        attack = turn.defences[0]
        table.values |= {"kind": attack.kind, "location": attack.location}
        table.values["target"] = str(attack.target)
    table.open_fight.keep(by_hand(table.record))
    table.panel.focus(".sk-whose")


def offered(record: Record, turn: Turn) -> dict[str, d100.Action]:
    """Each defence, by its button's value. It names the turn, so that a late press finds none."""
    defences = *turn.defences[1:], turn.defences[0]
    return {f"{each.defence}:{each.block_with or ''}:{record.played}": each for each in defences}


def told(record: Record, attack: d100.Action) -> str:
    """An attack that has yet to be played."""
    fight = record.fight
    target = fight.fighters[attack.target or 0].name
    house = fight.rulings.house
    names = things.Names(things.listed(things.used(attack.kind, fight.actor, attack.spell, house)))
    kind = house.named(attack.kind)
    return sentence(kind, fight.actor.name, target, attack.aim or "", (), names=names)


def ask_defence(
    form: Form, record: Record, fight: d100.Fight, turn: Turn, answers: Mapping[str, str] | None
) -> Entry | None:
    """Each defence is a button that plays the turn. The main one plays the usual defence."""
    action = sarkad_turn.ask_guard(form.draft(), record, fight, turn.defences[0])
    choices = form if answers is None else form.draft()
    attack = told(record, action)
    choices.add(tag("p.sk-question", attack, " ", _("Which defence?"), tabindex=-1))
    # A defence that is tapped needs a box for its die, even if the usual one has none.
    rolls = fight.rolls(action if action.defence != "none" else turn.defences[-1])
    unseen, is_blow = form.draft(), action.attack_type(fight.rulings).is_blow
    modifiers = ask_dice(unseen, rolls, record.turns, is_blow)
    buttons = [
        button(wording.defence_name(each), "defend", value, disabled=bool(unseen.errors))
        for value, each in offered(record, turn).items()
    ]
    choices.add(tag("div.sk-defences", buttons, role="group", aria_label=_("Defence")))
    ask_dice(choices, rolls, record.turns, is_blow)
    if answers is None or choices.errors:
        label = wording.defence_name(action)
        submit(form, label, "play", record.played, _by_hand_button(), default=True)
        return None
    modifiers = {key: n for key, n in modifiers.items() if key in (*fight.rolls(action), DAMAGE)}
    forces = "yes" if creatures.completed(record, action).force_wound else "no"
    action, answers = replace(action, modifiers=modifiers), {**answers, "force_wound": forces}
    entry = sarkad_turn.resolve(form, record, fight, action, answers)
    return entry and replace(entry, by_tactic=True)


def show_thinking(form: Form, record: Record) -> bool:
    """In place of the turn, while the expert is not ready for it."""
    if not (thinking := creatures.thinking(record)) or creatures.is_ready(record):
        return False
    work = form.background.ask(thinking, lambda: thinking)
    form.add(form.background.progress(work, _("The expert is thinking…")))
    # Play keeps its place, or the arbiter's next tap would switch the tactic off.
    submit(form, _("Play the turn"), "play", record.played, _by_hand_button(), disabled=True)
    return True


def show_settings(form: Form, record: Record) -> None:
    """They belong to the fight, which is where a field that changes is kept."""
    fight, crowd = record.fight, record.crowd
    theirs = creatures.creatures_of(record)
    with form.fold(_("Creatures and their tactic"), "crowd"), form.box("div.sk-stack"):
        sarkad = isinstance(fight, d100.Fight)
        forcing = " " + _("Only the expert forces a wound.") if sarkad else ""
        form.add(note(_("A creature attacks the weakest enemy.") + forcing))
        form.toggle(f"{PREFIX}playing", _("The tactic plays the creatures"), crowd.playing)
        attacks = [
            Option(key, wording.tactic_name(key) if sarkad else wording.arena_tactic_name(key))
            for key in creatures.attack_tactics(fight)
        ]
        form.select(f"{PREFIX}attack", _("Tactic"), attacks, crowd.attack)
        if sarkad:
            best = _("The best one") if crowd.attack == EXPERT else _("Least expected wound")
            guards = [Option(key, best if key == "best" else words.action(key)) for key in GUARDS]
            form.select(f"{PREFIX}defence", _("Defence"), guards, crowd.defence)
        with form.box("fieldset", tag("legend", _("Creatures"))), form.box("div.sk-conditions"):
            for number in sorted(fight.present):
                name = fight.fighters[number].name
                form.toggle(f"{PREFIX}is_{number}", name, name in theirs)


def _settled(record: Record, field: str, value: str) -> Crowd:
    crowd, fight, key = record.crowd, record.fight, field.removeprefix(PREFIX)
    if key == "playing":
        return crowd._replace(playing=value == "True")
    if key == "attack":
        return crowd._replace(attack=bounds.one_of(value, creatures.attack_tactics(fight)))
    if key == "defence":
        return crowd._replace(defence=bounds.one_of(value, GUARDS))
    names = {f"is_{number}": fight.fighters[number].name for number in fight.present}
    return creatures.marked(record, names[bounds.one_of(key, names)], value == "True")


@changed(f"{PREFIX}*")
def _settle(table: Context, name: str) -> None:
    if record := table.open_fight.record:
        crowd = _settled(record, name, table.values.pop(name))
        table.open_fight.keep(replace(record, crowd=crowd))
        if table.state.page == "turn":  # a courage test keeps its dice
            flow.rest(table)
