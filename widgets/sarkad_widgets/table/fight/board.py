"""The fight at a glance: the turn order, everyone's state, and what has just happened."""

from collections.abc import Iterator
from dataclasses import replace

from sarkad import d100
from sarkad.core.catalogue import _
from sarkad.core.order import Timer
from sarkad.log import Fight, Fighter
from sarkad.record import Record
from sarkad.text import effects, words
from sarkad_widgets.kit import results
from sarkad_widgets.kit.html import Content, tag
from sarkad_widgets.table.fight.names import clipped
from sarkad_widgets.table.log.journal import told
from sarkad_widgets.table.turn.form import Aim

# A shape for each side, so that their colours are not alone in telling them apart.
MARKS = "●■▲◆★✚"
LONG = 200  # characters: a result is then set tighter, to fit its box
# A longer tap has the rest of its working in the log.
MOST_WORKED = 8


def _remarks(fight: Fight, fighter: Fighter) -> Iterator[str]:
    """The most pressing first, since a phone may have room for no more."""
    named = {slot: name for slot in fighter.DRAWN if (name := fighter.name_of(slot))}
    wear = fighter.durability
    called = {slot: named.get(slot) or words.word(slot) for slot in wear}
    yield from effects.bonuses(fight, fighter)
    yield from (_("{item} broken", item=called[slot]) for slot, left in wear.items() if not left)
    if isinstance(fight, d100.Fight) and isinstance(fighter, d100.Fighter):
        if fighter.extra:
            yield _("extra")
        if fighter.ambushing and not fight.over:
            yield _("in ambush")
        if fighter.side in fight.shaken:
            yield _("failed the courage test")
    yield from (name for slot, name in named.items() if slot not in wear)
    if worn := [f"{called[slot]}\u00a0{left}" for slot, left in wear.items() if left]:
        yield _("{head}: {body}", head=words.word("durability"), body=", ".join(worn))


def _badge(fight: Fight, fighter: Fighter, key: str, timer: Timer | None) -> Content:
    """Where the words for the turns left have no room, a house condition keeps their count."""
    left, house = effects.turns_left(fight, fighter, key), fight.rulings.house
    until = tag("span.sk-until", f" ({left})") if left else None
    if not (timer and key in house.rows):
        return tag("span.sk-badge", words.word(key)), until
    name = tag("span.sk-house", words.word(house.named(key)), title=_("House rule"))
    return tag("span.sk-badge.sk-timed", name, data_turns=timer.turns), until


def remarks(fight: Fight, fighter: Fighter) -> Content:
    """Conditions, effects, what is in hand and its wear."""
    timers = dict(fighter.timers) if isinstance(fighter, d100.Fighter) else {}
    house = fight.rulings.house.rows
    ordered = sorted(fighter.conditions, key=lambda each: (each in timers, each in house, each))
    badges = [
        (" " if place else None, _badge(fight, fighter, each, timers.get(each)))
        for place, each in enumerate(ordered)
    ]
    rest = " · ".join(_remarks(fight, fighter))
    return tag("span.sk-remarks", badges, " · " if badges and rest else None, rest)


def _tile(fight: Fight, number: int, place: int, side: int, aim: Aim | None, uid: str) -> Content:
    """The name picks a target, and the health opens the fighter's form."""
    fighter = fight.fighters[number]
    active = number == fight.active and not fight.over
    radio = None
    if aim and (option := aim.options.get(number)):
        radio = tag(
            "input",
            type="radio",
            name="target",
            value=number,
            checked=number == aim.target,
            disabled=bool(option.refusal),
            aria_describedby=f"{uid}-target-why" if option.refusal else None,
        )
    called = tag("small.sk-side", fighter.side) if fighter.side != fighter.name else None
    who = clipped(fight, fighter.name), " ", called, " ", remarks(fight, fighter)
    change = _("Change {who}", who=fighter.name)
    edit = tag(
        "button.sk-edit",
        type="button",
        data_press="edit",
        value=number,
        aria_label=change,
        title=change,
    )
    mark = tag("b", "▶\ufe0e" if active else place), MARKS[side % len(MARKS)]
    return tag(
        "li" if fighter.in_play else "li.sk-out",
        tag("span.sk-mark", mark, aria_hidden="true", data_side=side % len(MARKS)),
        tag("label.sk-name" if radio else "span.sk-name", radio, who),
        tag("div.sk-vitals", results.gauges(fighter), edit),
        aria_current="step" if active else None,
        data_key=number,
        data_fighter=fighter.name,
    )


def order(fight: Fight, aim: Aim | None, uid: str) -> Content:
    sides = {side: n for n, side in enumerate(dict.fromkeys(f.side for f in fight.fighters))}
    tiles = [
        _tile(fight, number, place, sides[fight.fighters[number].side], aim, uid)
        for place, number in enumerate(fight.present, 1)
    ]
    listed = tag("ol.sk-order", tiles, aria_label=_("Turn order"))
    return tag("div.sk-board", listed, role=aim and "radiogroup", aria_label=aim and aim.legend)


def whose_turn(fight: Fight, aim: Aim | None) -> Content:
    number, who = fight.turns.round, fight.actor.name
    heading = tag(
        "h3.sk-whose",
        tag("span", _("Round {number}", number=number), " · "),
        clipped(fight, who),
        tabindex=-1,
        aria_label=_("Round {number} · {who}'s turn", number=number, who=who),
    )
    target = aim and tag("span.sk-aim", "→ ", clipped(fight, fight.fighters[aim.target].name))
    return tag("div.sk-duel", heading, target, data_key="duel")


def last_entry(record: Record, proposals: Content = None) -> Content:
    """The working shows where there is room for it. The log always has it."""
    # The board gives the order already, and eight names would fill the box.
    steps = tuple(step for step in record.last.steps if step.kind != "initiative")
    *earlier, last = record.last_tap
    text = " ".join(map(told, [*earlier, replace(last, steps=steps)]))
    return tag(
        "div.sk-last",
        proposals,
        tag("p.sk-told", text, aria_live="polite", data_key="told", data_long=len(text) > LONG),
        [
            results.working(e.steps, house=e.fight.rulings.house)
            for e in record.last_tap[-MOST_WORKED:]
        ],
        role="group",
        aria_label=_("Last result"),
        tabindex=0,
    )
