"""What players have proposed, told over the last result: it takes none of the turn's room."""

from collections.abc import Iterator

from sarkad.core.catalogue import N_, _
from sarkad.log import Fight
from sarkad.text import words
from sarkad_widgets.kit.controls import button
from sarkad_widgets.kit.html import Content, tag
from sarkad_widgets.table.context import Context, pressed
from sarkad_widgets.table.players import proposals
from sarkad_widgets.table.players.audience import Fields, Offer
from sarkad_widgets.table.players.sharing import Sharing
from sarkad_widgets.table.turn import belongings, flow, tactic
from sarkad_widgets.table.turn.fields import spell_kind

MOST_LINES = 2


def _choices(fight: Fight, fields: Fields) -> Iterator[str]:
    for name, value in fields.items():
        if name in ("kind", "defence"):
            spell = value.removeprefix(spell_kind(""))
            yield words.action(fight.rulings.house.named(value)) if spell == value else spell
        elif name in ("target", "recipient"):
            yield fight.fighters[int(value)].name
        elif name in ("location", "block_with", "stat"):
            yield words.label(value)
        elif name in belongings.IN_HAND:
            yield f"⇄\u00a0{value.partition(':')[2]}"
        elif name == "distance":
            yield _("{number} m", number=value)
        elif name == "from_behind":
            yield from [_("From behind")] if value == "True" else []
        else:
            yield value


def _line(fight: Fight, offer: Offer, sign: str, phrase: str, why: object = None) -> Content:
    what = " · ".join(_choices(fight, offer.fields))
    who = tag("b", fight.fighters[offer.fighter].name)
    text = tag("span", _(phrase, what=what), f" — {why}" if why else None)
    return tag("p", tag("i", sign, aria_hidden="true"), " ", who, " ", text)


def show(table: Context) -> Content:
    """There is a button to fill the turn's form only while that is on show."""
    sharing = table.own(Sharing)
    record, said, fields = table.record, sharing.said, sharing.fields
    if not said.has_offers or record.fight.over:
        return None
    fight, reading = record.fight, proposals.read(record, fields)
    guard = reading.defence_in(said)
    lines: list[Content] = []
    waiting = False
    for offer in filter(None, (said.action, guard)):
        if reading.holds(offer.fields):
            lines.append(_line(fight, offer, "✓", N_("proposes: {what}")))
            continue
        if offer is guard and reading.attack:
            why: object = proposals.defence_refusal(reading.record, reading.attack, offer)
        else:
            fits = proposals.read(tactic.by_hand(record), offer.fields).holds(offer.fields)
            why = None if fits else _("This is no longer possible.")
        waiting |= not why
        lines.append(_line(fight, offer, "✗" if why else "…", N_("would like: {what}"), why))
    spares = belongings.to_draw(fight.actor, fields)
    if spares and said.action and not reading.holds(said.action.fields):
        names = ", ".join(f"⇄\u00a0{spare.name}" for spare in spares)
        lines.insert(0, tag("p", tag("span", _("Play first takes in hand: {item}", item=names))))
    for offer in reversed(said.defences):
        if offer is not guard and len(lines) < MOST_LINES:
            ahead = "…", N_("if attacked: {what}")
            sign, phrase = ("✗", N_("answered another attack: {what}")) if offer.answers else ahead
            lines.append(_line(fight, offer, sign, phrase))
    warning = tag("p.sk-hasty", _("The form has just changed. Check it, then play."))
    told = tag("div", warning if sharing.hasty else None, lines, role="status")
    use = button(_("Use it"), "use-proposal") if waiting and table.state.page == "turn" else None
    key = "/".join(str(each.number) for each in (said.action, *said.defences) if each)
    return tag("div.sk-proposal", told, use, data_key=key, data_waiting=waiting)


@pressed("turn")
def on_use_proposal(table: Context, _value: str) -> None:
    sharing = table.own(Sharing)
    if sharing.said.action and tactic.awaited(table.record):
        table.open_fight.keep(tactic.by_hand(table.record))
    flow.on_back(table)
    table.state.typed["turn"] = dict(proposals.unheard(sharing.fields))
    sharing.fill(hold=False)
