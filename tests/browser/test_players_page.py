"""The players' page: what it shows, what a player chooses on it, and where it is."""

import json
import shutil
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from browser.legibility import audit
from browser.reading import scrolls_sideways
from browser.servers import Voila
from browser.watching import STORY, duel, line, link, melee, names, pick, played, tile, watch, won
from sarkad import arena, d100
from sarkad.disclosure import Disclosure
from sarkad.players import read_reply, view
from sarkad_book.source.book import Book

SHOT = d100.Action("shot", target=6)
# In the place of the phones' socket: the test is the table.
SOURCE = """export function open(address, page) {
  Object.assign(window, { table: page, lines: [] });
  const propose = (line) => new Promise((settle) => (lines.push(line), (window.settle = settle)));
  return { close() {}, propose };
}"""
NO_CLIPBOARD = """delete Navigator.prototype.clipboard;
addEventListener("copy", ({ target }) => {
  window.copied = target.value.slice(target.selectionStart, target.selectionEnd);
});"""
SMALL_TARGETS = """[...document.querySelectorAll("a, button, select, input")]
  .map((each) => [each.outerHTML, each.getBoundingClientRect()])
  .filter(([, box]) => box.width && Math.min(box.width, box.height) < 44)"""


def at_table(page, site, record):
    page.route(
        "**/players-socket.js", lambda r: r.fulfill(body=SOURCE, content_type="text/javascript")
    )
    watch(page, site, "t=address", "en").wait_for_function("window.table")
    page.evaluate("table.status('live')")
    send(page, view(record))
    return page


def send(page, shown):
    page.evaluate("view => table.show(JSON.parse(view))", json.dumps(shown))


def test_a_link_shows_the_fight_and_fetches_nothing_heavy(site, new_reader):
    page, asked = new_reader(), []
    page.on("request", lambda request: asked.append(request.url))
    record = melee()
    watch(page, site, link(record))
    expect(page.locator("#whose")).to_have_text("À Célia de jouer")
    expect(page.locator("#title")).to_have_text("Manche 1 · Le gué")
    assert names(page).all_inner_texts()[:3] == ["Bran", "Aude", "Célia"]
    expect(page.locator("#board [aria-current]")).to_have_attribute("data-fighter", "Célia")
    expect(tile(page, "Bran").locator("[data-gauge=health] b")).to_have_text("45")
    expect(tile(page, "Brigand 3")).to_contain_text("Indemne")
    expect(tile(page, "Brigand 3").locator(".gauge")).to_have_count(0)
    expect(tile(page, "Brigand 1").locator(".condition")).to_have_text("À terre")
    assert page.locator("#turns li").first.locator(".narration").inner_text() == STORY
    expect(page.locator("#moment")).to_be_visible()
    heroes = ["Bran", "Aude", "Célia", "Maëlle de Brocéliande"]
    expect(page.locator("#fighter option:not([value=''])")).to_have_text(heroes)

    page.locator("#language").click()
    expect(page.locator("#whose")).to_have_text("Célia's turn")
    paths = [url.partition("#")[0] for url in asked]
    assert [p for p in paths if not p.endswith(("players.html", ".css", ".js", ".svg"))] == []
    assert [p for p in paths if p.endswith(("worker.js", "voila.js", "panel.js"))] == []
    assert page.evaluate("navigator.serviceWorker.getRegistrations().then(all => all.length)") == 0


def test_boosts_and_the_end_of_a_fight_are_shown(voila, page):
    boost = arena.Action("boost", target=1, stat="strength", amount=5)
    watch(page, voila, link(played(duel(), boost)), "en")
    expect(tile(page, "Ilse").locator(".boost")).to_contain_text("+5")
    watch(page, voila, link(won()), "en")
    expect(page.locator("#whose")).to_have_text("Victory for Ilse")
    expect(tile(page, "Ogre")).to_contain_text("KO")
    expect(tile(page, "Ilse").locator(".reward")).to_be_visible()
    expect(page.locator("#choose")).to_be_hidden()
    expect(page.locator("[aria-current]")).to_have_count(0)


@pytest.mark.parametrize(("lang", "record"), [("fr", melee()), ("en", duel())])
def test_the_table_reads_the_line_of_every_choice(voila, page, lang, record):
    shown = view(record)
    watch(page, voila, link(record), lang)
    for fighter in shown["fighters"][:4]:
        pick(page, fighter["name"])
        choices = page.locator("[name=choice]")
        expect(choices).to_have_count(len(fighter["choices"]))
        for place, choice in enumerate(fighter["choices"]):
            choices.nth(place).check()
            for number in page.locator("#asks [type=text]").all():
                number.fill("3")
            proposal = read_reply(line(page), record)
            if fighter["id"] == shown["active"]:
                assert proposal.action.kind == choice["kind"]
            else:
                assert proposal.defences[0][:2] == (fighter["id"], choice["kind"])


def test_a_player_changes_their_mind_and_copies_the_line_on_plain_http(voila, page):
    page.add_init_script(NO_CLIPBOARD)
    record = melee()
    watch(page, voila, link(record))
    pick(page, "Célia", "armed", target=5)
    pick(page, choice="shot", location="legs")
    for wrong in ("", "1,5", "-1", "10000"):
        pick(page, distance=wrong)
        expect(page.locator("#copy")).to_be_hidden()
        expect(page.locator("#asks small")).to_be_visible()
    pick(page, distance=12)
    page.locator("#copy").click()
    expect(page.locator("#copy")).to_have_text("Copié ✓")
    action = read_reply(page.evaluate("copied"), record).action
    assert (action.kind, action.target, action.location, action.distance) == ("shot", 5, "legs", 12)
    pick(page, target=6)
    expect(page.locator("#copy")).to_have_text("Copier")

    page.locator("#language").click()
    expect(page.locator("#whose")).to_have_text("Your turn, Célia")
    assert read_reply(line(page), record).action == replace(action, target=6)


def test_the_fighter_is_remembered_for_that_fight_alone(voila, page):
    record = duel()
    pick(watch(page, voila, link(record)), "Ogre")
    later = page.context.new_page()
    watch(later, voila, link(played(record, arena.Action("pass"))), "en")
    expect(later.locator("#whose")).to_have_text("Your turn, Ogre")
    watch(later, voila, link(melee()), "en")
    expect(later.locator("#whose")).to_have_text("Célia's turn")
    expect(later.locator("#fighter")).to_have_value("")


def test_a_new_view_keeps_a_choice_until_the_turn_is_played(voila, page):
    record = melee()
    at_table(page, voila, record)
    pick(page, "Célia", "shot", target=6, distance=1)
    # The arbiter reveals a side, which changes what is offered, while the player types.
    revealed = view(replace(record, disclosure=Disclosure()))
    send(page, revealed)
    expect(tile(page, "Brigand 3").locator(".gauge")).to_have_count(2)
    page.keyboard.type("2")
    action = read_reply(line(page), record).action
    assert (action.target, action.distance) == (6, 12)
    expect(page.locator("#news")).to_be_empty()

    record = played(record, d100.Action("pass"))
    send(page, view(record.narrated(record.played - 1, "Thunder.")))
    expect(page.locator("#send")).to_be_hidden()
    news = page.locator("#news[aria-live] p")
    expect(news).to_contain_text(["Célia", "Thunder.", "Maëlle de Brocéliande's turn"])


def test_a_proposal_says_what_became_of_it(voila, page):
    pick(at_table(page, voila, duel()), "Ilse", "attack")
    expect(page.locator("#copy")).to_be_hidden()
    verdicts = {
        "The arbiter has": {"status": "accepted"},
        "Refused. <i>No</i>": {"status": "refused", "reason": {"fr": "Non", "en": "<i>No</i>"}},
        "Refused. That turn has been played.": {"status": "refused", "reason": "stale"},
        "Too fast": {"status": "too-fast"},
        "No answer": {"status": "offline"},
    }
    for said, verdict in verdicts.items():
        page.locator("#propose").dblclick()
        expect(page.locator("#answer")).to_have_text("Sending…")
        page.evaluate("verdict => settle(verdict)", verdict)
        expect(page.locator("#answer")).to_contain_text(said)
    assert page.evaluate("lines") == [line(page)] * len(verdicts)

    page.locator("#propose").click()
    pick(page, choice="dodge")
    page.evaluate("settle({ status: 'accepted' })")
    expect(page.locator("#answer")).to_be_empty()

    page.evaluate("table.status('offline')")
    expect(page.locator("#notice")).to_contain_text("Reconnecting")
    expect(tile(page, "Ilse")).to_be_visible()
    page.evaluate("table.status('revoked')")
    expect(page.locator("#notice")).to_contain_text("no longer")
    assert "Ilse" not in page.content()


@pytest.mark.parametrize("size", [(360, 740), (1280, 720), (1920, 1080)])
def test_it_fits_and_is_accessible(axe, voila, page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    watch(page, voila, link(melee().with_party(["Héros", "Bande"]), SHOT))
    expect(page.locator("#declared")).to_contain_text("À Brigand 3 de se défendre.")
    pick(page, "Brigand 3", "block")
    page.locator("#copy").click()
    assert audit(page, axe) == []
    assert not scrolls_sideways(page)
    assert page.evaluate(SMALL_TARGETS) == []
    if size[0] > 360:
        for fighter in page.locator("#board [data-fighter]").all():
            expect(fighter).to_be_in_viewport(ratio=0.99)
    watch(page, voila, "m=cut")
    expect(page.locator("#notice")).not_to_be_empty()
    assert audit(page, axe) == []


def test_a_small_book_under_a_base_url_has_the_page_beside_its_own_chapter(page, tmp_path):
    (tmp_path / "fr").mkdir()
    for name in ("index", "players"):
        shutil.copy(Book.open().root / "fr/glossary.ipynb", tmp_path / f"fr/{name}.ipynb")
    with Voila("--book", tmp_path, "--base-url", "/club/") as server:
        watch(page, server, link(duel()))
        for heading in ("À Ilse de jouer", "Ilse's turn"):
            expect(page.locator("#whose")).to_have_text(heading)
            page.locator("#language").click()
        expect(page.locator("#whose")).to_have_text("À Ilse de jouer")
        page.goto(f"{server.url}/fr/players.html")
        expect(page.locator("article")).to_have_attribute("data-chapter", "players")
        watch(page, server, "", "en").locator(".brand").click()
        expect(page.locator("article")).to_have_attribute("data-chapter", "index")
