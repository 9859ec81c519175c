import base64
import json
import re
import zlib
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sarkad import MalformedError, Rulings, samples
from sarkad.files.links import Shared, read_link, write_link
from sarkad_widgets import calculators
from sarkad_widgets.calculators.sharing import Shareable
from sarkad_widgets.storage import stored
from widgets.panels import english, headline, soup, text

PAGE = "https://book.invalid/fr/fight.html"
ZOE = replace(samples.AUDE, name="Zoé", side="Zoé", attack=23)
CALCULATORS = [
    each
    for each in vars(calculators).values()
    if isinstance(each, type) and issubclass(each, Shareable)
]

# Links live on in forum posts: never write this one again. Zoé strikes Bran with a weapon of 20,
# at a table that rounds up.
VERSION_1 = (
    "pdni3ew5skbdadef34s5ppoabkhmxzj6y2vogva2uer3m3cl7umyo567ora2d2xm5qoustussox5zyee2yu2gim7ge"
    "4itwvdqp6anitnivyubo3vcvrawol4tg2u6ex4aa3nntridkr3o7kmdkpfavjkdqzqwpteetxfcf6yrm5anvwxjkl3"
    "7k5m6fnfeqbv36cnuxuvkvf24ic7vxaas6yqclma3nbymjwmikpzssuvbvdnav4zumbyrlfxmgvdiznv52ooue3i33"
    "4g7goozxvnq2bmic2zkfw5aznuwfazj5gjde2nlvnjn4pxikmdyj4cwsv4j4xvkmm6jsmz4vfy62i2kjsjhu5vl56t"
    "e4xmf6ed2k2arxgzlaev3n3bn5ihywvbi4geh5byhf5ufeh5b7awyokbwcgasjbdqf2evabhkmbpzboa7qwyc6kmma"
    "y7deb6aagh35c3xbfgclndbgfxrqusktbb5skikdi6dmm2y7vizvb3eoxzcjt32xieif3jm2xzugsl67lw2wkhj64o"
    "s7qakilbvwq"
)


def on_page(calculator, roster=(), **rulings):
    store = stored.ROSTER.write(roster, "sarkad") if roster else {}
    panel = english(calculator, rulings, store)
    panel.handle({"type": "open", "uid": "calculator-2", "page": PAGE, "store": panel.store})
    return panel


def share(panel):
    panel.press("share")
    address, link = text(panel, "textarea[readonly]").rsplit(".", 1)
    assert address == f"{PAGE}#share={type(panel).__name__}.2"
    return link


def pack(document):
    return base64.b32encode(zlib.compress(json.dumps(document).encode())).decode()


def test_a_version_1_link_still_opens():
    panel = on_page(calculators.Exchange)
    panel.press("link", VERSION_1)
    assert "Zoé strikes Bran, who loses 21" in headline(panel)  # 20 + 23 ÷ 4 rounded up − 5


# Made by release 505e075, with the results that it gave. It had no tick box for an item: these
# hold items that were emptied, set to 0 or broken. Never write them again.
WITH_ITEMS = json.loads(Path(__file__).with_name("links_with_items.json").read_text("utf-8"))
# That release named the target again for each event.
REWORDED = {
    r"(\w+): \1 ": r"\1, who ",
    r"; \w+ falls": " and falls",
    r"; \w+ holds on at 1 health": " but holds on through adrenaline",
    ": the armour": ", but the armour",
    "throws at": "throws a projectile at",
    " The limb's floor may cap it.": "",
}


@pytest.mark.parametrize("old", WITH_ITEMS, ids=lambda old: old["calculator"])
def test_a_link_from_before_the_tick_boxes_opens_to_the_same_result(old):
    panel = on_page(getattr(calculators, old["calculator"]))
    panel.press("link", old["link"])
    expected = old["headline"]
    if not re.match(r"(\w+) .* \1:", expected):  # between namesakes, “who” would say nothing
        for was, now in REWORDED.items():
            expected = re.sub(was, now, expected)
    assert headline(panel) == expected
    # That release left a limb's floor to another calculator.
    floors = "[data-step=floor] *, [data-step=cap] *" if "may cap" in old["headline"] else "#none"
    totals = soup(panel).select(f".sk-total b:not({floors})")
    assert [each.text for each in totals] == old["totals"]


@pytest.mark.parametrize("calculator", CALCULATORS)
def test_every_calculator_opens_its_link_as_its_author_saw_it(calculator):
    author, reader = on_page(calculator, rounding="up"), on_page(calculator, rounding="nearest")
    reader.press("link", share(author))
    assert headline(reader) == headline(author) != ""
    theirs = text(author, ".sk-result").replace("Your table's ruling", "This link's ruling")
    assert text(reader, ".sk-result") == theirs


@pytest.mark.parametrize("roster", [(), (replace(ZOE, attack=80),)])
def test_a_link_brings_its_characters_and_rulings_until_a_reset(roster):
    author = on_page(calculators.Exchange, [ZOE])
    author.set(attacker_sheet="Zoé")
    reader = on_page(calculators.Exchange, roster, rounding="up")
    reply = reader.press("link", share(author))
    assert "Zoé strikes Bran, who loses 12" in headline(reader)  # 12 + 5 − 5
    assert "its author's rulings" in text(reader, ".sk-toggle")
    assert reply["effects"] == []
    reader.press("reset")
    assert "Aude strikes Bran, who loses 13" in headline(reader)  # 12 + 6 − 5


def click(panel, label):
    (button,) = [each for each in soup(panel)("button") if each.text == label]
    return panel.press(button["data-press"], button["value"])


def reloaded(panel, reply):
    kept, fresh = json.loads(json.dumps(reply)), on_page(type(panel))
    fresh.handle({"type": "open", "page": PAGE, "values": kept["values"], "memo": kept["memo"]})
    return fresh


@pytest.mark.parametrize("way_back", ["Show my own", "Reset"])
def test_the_readers_numbers_and_a_links_both_survive(way_back):
    panel = on_page(calculators.Exchange)
    panel.set(attacker_weapon_attack=30)
    panel.press("link", VERSION_1)
    panel = reloaded(panel, panel.press("link", VERSION_1))
    panel.set(attacker_weapon_attack=10)
    panel = reloaded(panel, click(panel, way_back))
    assert "Aude strikes Bran, who loses 30" in headline(panel)  # 30 + 5 − 5
    click(panel, "Show the link's numbers again")
    assert "Zoé strikes Bran, who loses 11" in headline(panel)  # 10 + 6 − 5


def test_a_links_numbers_can_be_read_under_ones_own_rulings():
    panel = on_page(calculators.Exchange)
    panel.press("link", VERSION_1)
    assert text(panel, ".sk-own").startswith("This link's ruling")
    panel.handle({"type": "set", "name": "link_rulings", "value": "False"})
    assert "Zoé strikes Bran, who loses 20" in headline(panel)  # 20 + 23 ÷ 4 rounded down − 5
    assert not soup(panel).select(".sk-own")


def test_link_says_why_it_waits_while_a_field_is_wrong():
    panel = on_page(calculators.Rewards)
    panel.set(grade="x")
    click(panel, "Link")
    assert "no result to share yet" in text(panel, "[data-key=link]")
    panel.set(grade=3)
    assert "#share=Rewards" in text(panel, "[data-key=link]")


def test_an_opened_link_can_be_changed_and_shared_again():
    first, second = on_page(calculators.Exchange), on_page(calculators.Exchange)
    first.press("link", VERSION_1)
    first.set(attacker_weapon_attack=10)
    second.press("link", share(first))
    assert "Zoé strikes Bran, who loses 11" in headline(second)  # 10 + 6 − 5


def test_a_name_in_a_link_stays_text():
    name = "<img src=x>"
    cast = (replace(ZOE, name=name),)
    panel = on_page(calculators.Exchange)
    panel.press("link", write_link(Shared({"attacker_sheet": name}, Rulings(), cast)))
    assert name in headline(panel)
    assert not soup(panel).select("img")


def test_jupyterlab_has_no_address_to_share():
    assert not soup(english(calculators.Exchange)).select("[data-press=share]")


@pytest.mark.parametrize(
    "link",
    [
        VERSION_1.upper(),
        *(VERSION_1 + tail for tail in (").", "**", "%C2%A0%C2%BB", "[/url]", "\r\n")),
        *(VERSION_1[:70] + gap + VERSION_1[70:] for gap in ("%20", "\n", "%E2%80%8B")),
    ],
)
def test_a_link_survives_a_forum(link):
    assert read_link(link) == read_link(VERSION_1)


@given(st.integers(0, len(VERSION_1) - 3), st.sampled_from(["", "a", "7", "é", "zz"]))
def test_a_changed_letter_never_changes_the_result_silently(place, letters):
    try:
        shared = read_link(VERSION_1[:place] + letters + VERSION_1[place + 1 :])
    except MalformedError as error:
        assert "damaged" in error.explain("en")
    else:
        assert shared == read_link(VERSION_1)


SOUND = {"version": 1, "values": {}, "rulings": {}, "fighters": []}


@pytest.mark.parametrize(
    ("link", "message"),
    [
        ("", "damaged"),
        (VERSION_1[:-8], "damaged"),
        (pack([]), "damaged"),
        (pack(SOUND | {"values": {"grade": 3}}), "damaged"),
        (pack(SOUND | {"values": {"grade": "\ud800"}}), "damaged"),
        (pack(SOUND | {"values": {"grade": "9" * 100_000}}), "damaged"),
        (pack(SOUND | {"rulings": {"rounding": "sideways"}}), "damaged"),
        (pack(SOUND | {"fighters": [["sarkad", {"name": "Zoé"}]]}), "damaged"),
        (pack({"version": 4}), "newer version"),
    ],
    ids=range(9),
)
def test_a_bad_link_gives_a_message_and_keeps_what_was_typed(link, message):
    panel = on_page(calculators.Rewards)
    panel.set(grade=2)
    panel.press("link", link)
    assert message in text(panel, ".sk-alert")
    assert "Band E" in headline(panel)
