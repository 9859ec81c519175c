"""A link to the players' page is anybody's input, and once posted it must open for good.

`players-links.json` holds a link to a fight of each game. It is added to, and never rewritten.
"""

import copy
import json
import random
from pathlib import Path

import pytest
from playwright.sync_api import expect

from browser.reading import scrolls_sideways
from browser.watching import duel, housed, line, link, melee, names, packed, pick, tile, watch, won
from sarkad import d100
from sarkad.players import read_reply, view

POSTED = json.loads((Path(__file__).parent / "players-links.json").read_text("utf-8"))
DAMAGED = "This link is damaged or cut short. Ask for it again."
HOSTILE = '<img src=x onerror="throw 1">$&{who}' + "W" * 150
ODD = [None, True, -1, 0, 3, 1.5, 10**30, "", "constructor", "__proto__", HOSTILE, [], [[]], {}]
# Follows each link, then tries two fighters' choices. Gives the notice, or else the board.
FOLLOW = """async (fragments) => {
  const find = (selector) => document.querySelector(selector);
  const touch = (control) => control.dispatchEvent(new Event("input", { bubbles: true }));
  const outcomes = [];
  for (const fragment of fragments) {
    history.replaceState(null, "", `#m=${fragment}`);
    dispatchEvent(new HashChangeEvent("hashchange"));
    while (!document.documentElement.dataset.status) await new Promise((go) => setTimeout(go));
    const board = [...document.querySelectorAll("#board b")].map((each) => each.textContent);
    outcomes.push(find("#notice").textContent || board.join());
    for (const option of [...find("#fighter").options].slice(2, 4)) {
      option.selected = true;
      touch(find("#fighter"));
      document.querySelectorAll("[name=choice]").forEach(touch);
    }
    if (find("main img")) throw new Error(`markup in ${fragment}`);
  }
  return outcomes;
}"""


@pytest.fixture
def follow(voila, page):
    """The page logs what it did not foresee, and says "damaged": that must never be needed."""
    logged = []
    page.on("console", lambda message: message.type == "error" and logged.append(message.text))
    watch(page, voila, "", "en")
    expect(page.locator("#notice")).to_contain_text("Ask your arbiter for a link.")
    yield lambda *fragments: page.evaluate(FOLLOW, fragments)
    assert logged == []


def places(value):
    """Each container within `value`, with each of its keys."""
    keys = (
        value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    )
    for key in keys:
        yield value, key
        yield from places(value[key])


@pytest.mark.parametrize("game", POSTED)
def test_a_posted_link_still_opens(voila, page, game):
    posted = POSTED[game]
    watch(page, voila, posted["fragment"])
    expect(names(page)).to_have_text(posted["order"])
    for text in posted["shows"]:
        expect(page.locator("main")).to_contain_text(text)
    pick(page, **posted["pick"])
    assert line(page) == posted["line"]


def test_another_link_and_back(voila, page):
    watch(page, voila, link(duel()), "en")
    expect(names(page)).to_have_count(2)
    watch(page, voila, link(melee()), "en")
    expect(names(page)).to_have_count(8)
    watch(page, voila, link(melee())[:-40], "en")
    expect(page.locator("#notice")).to_have_text(DAMAGED)
    expect(names(page)).to_have_count(0)
    for count in (8, 2):
        page.go_back()
        expect(names(page)).to_have_count(count)
    expect(page.locator("#notice")).to_be_empty()
    page.locator("#language").click()
    expect(page.locator("#whose")).to_have_text("À Ilse de jouer")


def test_what_forums_do_to_a_link_is_forgiven(follow):
    whole = link(melee()).removeprefix("m=")
    pieces = [whole[at : at + 70] for at in range(0, len(whole), 70)]
    manglings = [
        *(whole + end for end in (".", ").", "»", "%22%3E", "[/url]", "_", "--", "%20(tour%2010)")),
        *(gap.join(pieces) for gap in ("%0D%0A", " ", "\u00ad", "%E2%80%8B")),
        whole.replace("_", "\\_").replace("-", "%2D"),
        whole[:-1],
    ]
    board, *others = follow(whole, *manglings)
    assert "Célia" in board
    assert others == [board] * len(manglings)


def test_a_newer_or_oversized_link_is_refused(follow):
    shown = view(duel())
    assert "newer version" in follow(packed({"version": 2}))[0]
    assert "Ilse" in follow(packed({**shown, "later": " " * 900_000}))[0]
    crowd = [{**shown["fighters"][0], "id": number} for number in range(600)]
    refused = [
        packed({**shown, "later": " " * 50_000_000}),
        packed({**shown, "fighters": crowd}),
        packed(b"[" * 500_000),
        packed(b"\xff\xfe"),
        *map(packed, ODD),
        "0" * 100_000,
        "%",
        "",
    ]
    assert follow(*refused) == [DAMAGED] * len(refused)


def test_a_mutated_link_is_refused_or_shows_the_same_fight(follow):
    dice, whole = random.Random(1), link(duel()).removeprefix("m=")

    def mutated():
        at, lost = dice.randrange(len(whole)), dice.choice([0, 1, 5, len(whole)])
        return whole[:at] + dice.choice(["", "A", "0", "_", "é", "%4"]) + whole[at + lost :]

    board, *others = follow(whole, *(mutated() for _try in range(120)))
    assert set(others) == {board, DAMAGED}


def test_a_mutated_view_is_refused_or_drawn(follow):
    dice = random.Random(2)
    views = [view(melee(2)), view(melee(2), d100.Action("shot", target=4)), view(won())]
    views.append(view(housed()))

    def mutated():
        shown = copy.deepcopy(dice.choice(views))
        holder, key = dice.choice(list(places(shown)))
        if dice.random() < 0.2:
            del holder[key]
        else:
            holder[key] = dice.choice(ODD)
        return packed(shown)

    outcomes = follow(*(mutated() for _try in range(200)))
    assert 20 < outcomes.count(DAMAGED) < 190


def test_house_rules_come_with_the_link(voila, page):
    """This book has none of its own."""
    watch(page, voila, link(record := housed()), "en")
    expect(tile(page, "Brigand").locator(".condition").last).to_have_text(
        "Poisoned (House rule) · 3 turns left"
    )
    pick(page, "Célia", "aimed-shot", location="legs", distance=12)
    shot = d100.Action("aimed-shot", 2, location="legs", distance=12)
    assert "/ Aimed shot /" in line(page)
    assert read_reply(line(page), record).action == shot
    pick(page, choice="spell Mend")
    assert read_reply(line(page), record).action.target == 1
    watch(page, voila, "m=" + packed(view(record)), "en")
    pick(page, choice="aimed-shot")
    expect(page.locator("#does")).to_contain_text("Like a shot")
    page.locator("#house summary").click()
    expect(page.locator("#house")).to_contain_text("<b>[i]*Stun* {who}")
    assert not scrolls_sideways(page)


@pytest.mark.parametrize(("fight", "target"), [(melee, 4), (housed, 2)])
def test_all_that_a_link_holds_stays_text(follow, page, fight, target):
    shown = view(fight(), d100.Action("shot", target))
    for holder, key in places(shown):
        if isinstance(holder[key], str):
            holder[key] = HOSTILE
    assert HOSTILE in follow(packed(shown))[0]
    expect(page.locator("#whose")).to_contain_text(HOSTILE)
    assert not scrolls_sideways(page)
