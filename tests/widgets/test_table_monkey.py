"""Random taps and keystrokes on whatever is enabled."""

import itertools
import random
import secrets

import pytest

from sarkad import Dice, players
from sarkad.files.saves import parse_save, write_save
from sarkad_widgets.table.setup import plan
from widgets.panels import soup
from widgets.tables import Tab

TYPED = [
    *[
        "0",
        "1",
        "1",
        "2",
        "2",
        "3",
        "5",
        "5",
        "12",
        "20",
        "45",
        "99",
        "9999",
        "10000",
        "-1",
        "1,5",
        "abc",
        "<b>",
        "Aude",
        "Wolves",
    ],
    "",
    "",
]
# Without a bias, few fights would get anywhere.
EAGERNESS = {"play": 14, "answer": 14, "apply": 8, "start": 8, "join": 4, "edit": 0.5, "new": 0.3}


def any_event(page, chance):
    buttons = page.select("button[data-press]:not([disabled])")
    inputs = page.select("input[name]:not([disabled], [type=file]), select")
    if wrong := page.select("[aria-invalid]"):
        inputs += wrong * len(inputs)
    if buttons and chance.random() < 0.5:
        weights = [EAGERNESS.get(each["data-press"], 1) for each in buttons]
        (button,) = chance.choices(buttons, weights)
        return {"type": "press", "name": button["data-press"], "value": button.get("value", "")}
    field = chance.choice(inputs)
    values = {
        None: [option["value"] for option in field.select("option")],
        "radio": [field.get("value")],
        "checkbox": ["True", "False"],
        "text": TYPED,
    }
    return {"type": "set", "name": field["name"], "value": chance.choice(values[field.get("type")])}


def any_line(tab, chance):
    """One that a player's page offers, if there is any."""
    view = tab.panel.sharing.view()
    if offered := [(each["id"], c) for each in view["fighters"] for c in each["choices"]]:
        fighter, choice = chance.choice(offered)
        fields = (view["fields"][place] for place in choice["asks"])
        answers = {each["key"]: chance.choice(each.get("options", [0, 3])) for each in fields}
        return players.write_line(view, fighter, choice, answers)
    return ""


def interrupt(tab, page, chance):
    """A proposal, pasted or from a phone, plays nothing and erases no die."""
    record, line = tab.record, any_line(tab, chance)
    dice = {name: text for name, text in tab.values.items() if name.startswith(("die_", "edit_"))}
    if page.select("[name=reply]"):
        tab.fill(reply=line).press("reply")
    else:
        tab.send({"type": "proposal", "line": line, "ticket": None})
    assert "Something went wrong" not in tab.panel.html, line
    assert tab.record is record
    assert dice.items() <= tab.values.items()


def wander(system, seed, events):
    chance, tab = random.Random(seed), Tab(system)
    page = soup(tab.panel)
    for _event in range(events):
        if tab.record and not tab.panel.sharing.is_on and chance.random() < 0.1:
            page = soup(tab.fill(tab="players").press("share").panel)
        if tab.record and chance.random() < 0.15:
            interrupt(tab, page, chance)
            page = soup(tab.panel)
        event, luck = any_event(page, chance), chance.random()
        tab.send(*[event] * (2 if luck < 0.1 else 1))
        assert "Something went wrong" not in tab.panel.html, event
        page = soup(tab.panel)
        # An enabled button is a legal one: nothing is refused after the tap.
        alerts = [each.text for each in page.select(":not(.sk-refusal) > .sk-alert")]
        # Narration for a turn that was then undone carries a warning, which is no refusal.
        assert luck < 0.1 or all("no longer in the log" in each for each in alerts), event
        if tab.panel.sharing.is_on:
            assert tab.views[-1] == tab.panel.sharing.view()
        else:
            assert not any(tab.views[-1:])
        if luck > 0.97:
            record = tab.record
            chance.choice([tab.reload, tab.reopen, tab.new_kernel])()
            assert tab.record == record
            assert not record or parse_save(write_save(record)) == record
            page = soup(tab.panel)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("system", ["sarkad", "arena"])
@pytest.mark.slow
def test_no_run_of_taps_breaks_the_table(system, seed, monkeypatch):
    ids = itertools.count()
    monkeypatch.setattr(secrets, "token_hex", lambda _size: f"{seed}x{next(ids)}")
    monkeypatch.setattr(plan, "Dice", lambda: Dice(seed))
    wander(system, seed, 250)
