"""A maintainer follows the guide from a wheel, and an arbiter plays on that site offline."""

import re
import shlex
import shutil

import nbformat
import pytest
from PIL import Image
from playwright.sync_api import expect

from browser.arbiter import health, open_table, start
from browser.offline import unplug, wait_until_kept
from browser.reading import calculator, fill, headline, press, reload, scrolls_sideways, visit
from browser.servers import Static, require_node
from installed import ROOT, install, run

pytestmark = pytest.mark.xdist_group("own-book")
GUIDE = "\n".join(c.source for c in nbformat.read(ROOT / "book/fr/own-book.ipynb", 4).cells)
POISON = '[[house.conditions]]\nkey = "poison"\nname = "Empoisonné"\nturns = 3\nhealth = 2\n'
VIPER = "Nom;PV;Énergie;Attaque;Arme\nVipère;30;5;8;Crochets\n"
FANGS = "Arme;Attaque;Inflige\nCrochets;4;Empoisonné\n"


def block(holding):
    """What the guide gives to copy, so that it cannot drift from the product."""
    blocks = re.findall(r"^```\w*\n(.*?\n)```", GUIDE, re.DOTALL | re.MULTILINE)
    return next(each for each in blocks if holding in each)


@pytest.fixture(scope="module")
def marches(tmp_path_factory):
    require_node()
    home = tmp_path_factory.mktemp("forum")
    sarkad, book = install(home), home / "marches"

    def follow(command, cwd=book, status=0):
        line = next(each for each in block(command).splitlines() if command in each)
        return run(sarkad, *shlex.split(line)[1:], cwd=cwd, status=status)

    follow("sarkad init", home)
    assert not list(book.rglob("*.ipynb"))
    follow("sarkad check")
    (book / "contents.toml").write_text(block("games ="), "utf-8")
    shutil.rmtree(book / "world")
    (book / "world").mkdir()
    (book / "world/creatures.csv").write_text(block("Nom;PV"), "cp1252")
    (book / "house.toml").write_text(block("[[house.faces]]") + POISON, "utf-8")
    (book / "world/bêtes.csv").write_text(VIPER, "cp1252")
    (book / "world/armes naturelles.csv").write_text(FANGS, "cp1252")
    (book / "words.toml").write_text(block("[fr.glossary."), "utf-8")

    said = follow("sarkad build", status=2)
    assert "logo.png" in said and re.search("creatures.csv.*Hallebarde", said)
    assert not (book / "site").exists()

    Image.new("RGB", (64, 48), "navy").save(book / "logo.png")
    (book / "world/armes.csv").write_text(block("Arme;Attaque"), "cp1252")
    follow("sarkad build")
    return book / "site"


def test_the_site_is_french_and_of_one_game(marches):
    pages = {path.relative_to(marches).as_posix() for path in marches.rglob("*.html")}
    assert {"fr/attacks.html", "fr/bestiary.html", "booklets/fr-sarkad.html"} <= pages
    assert not [page for page in pages if re.search("^en/|arena|writing|own-book", page)]
    for name in (*pages, "fr/search.json", "manifest.webmanifest"):
        assert "arène" not in (marches / name).read_text("utf-8").lower(), name
    assert "Un cavalier met pied à terre" in (marches / "fr/starting.html").read_text("utf-8")


def test_its_creatures_fight_offline(marches, page):
    with Static(marches) as host:
        page.goto(host.url + "/")
        wait_until_kept(page)
        unplug(host, page)

    visit(page, host, "index")
    expect(page.locator("h1")).to_have_text("Les Marches du Nord")
    expect(page.locator(".brand img")).to_have_js_property("naturalWidth", 64)
    page.locator("#find").click()
    page.locator("#search input").fill("hallebarde")
    page.locator("#search li a", has_text="Hallebarde").first.click()
    expect(page.locator("#sarkad-weapon-hallebarde td")).to_contain_text(["14", "3", "12", "60"])

    table = open_table(page, host, "sarkad")
    expect(table).not_to_contain_text("Aude")
    fill(table, new_sheet="world:Sergent")
    press(table, "enlist")
    fill(table, new_sheet="world:Garde", new_side="Guet", new_extra=True)
    press(table, "enlist")
    fill(table, **{"die_initiative-0": 100, "die_initiative-1": 1})
    start(table)

    # S8: a halberd and a quarter of base attack, 16 + 20 ÷ 4, then 14 + 17 ÷ 4.
    for who, left in (("Garde", "14/35"), ("Sergent", "27/45"), ("Garde", "0/35")):
        fill(table, defence="none", die_attack=90)
        press(table, "play")
        expect(health(table, who)).to_have_text(left)
    reload(page)
    expect(table).to_contain_text("Victoire")
    assert not scrolls_sideways(page)


def test_a_critical_hit_and_a_poison_are_met_in_a_calculator_at_the_table_and_in_a_post(
    marches, page
):
    """The viper's fangs do 4 + 8 ÷ 4 = 6, which a 97 doubles. The guard has 35 health."""
    with Static(marches) as host:
        exchange = calculator(visit(page, host, "outcome"), "Exchange")
        fill(exchange, attacker_sheet="world:Vipère", target_sheet="world:Garde")
        fill(exchange, defence="none", die_attack=97)
        expect(headline(exchange)).to_contain_text(re.compile(r"12.*Empoisonné"))
        exchange.get_by_role("link", name="Coup critique").first.click()
        expect(page.locator("main")).to_contain_text(re.compile(r"96\sà\s100"))
        expect(page.locator("#house-critique")).to_be_in_viewport()

        table = open_table(page, host, "sarkad")
        for name in ("Vipère", "Garde"):
            fill(table, new_sheet=f"world:{name}", new_side=name)
            press(table, "enlist")
        fill(table, **{"die_initiative-0": 100, "die_initiative-1": 1})
        start(table)
        fill(table, defence="none", die_attack=97)
        press(table, "play")
        guard = table.locator('[data-fighter="Garde"]')
        expect(health(table, "Garde")).to_have_text("23/35")
        expect(guard).to_contain_text(re.compile(r"Empoisonné\D*3"))
        fill(table, kind="pass")
        press(table, "play")
        reload(page)
        expect(health(table, "Garde")).to_have_text("21/35")
        expect(guard).to_contain_text(re.compile(r"Empoisonné\D*2"))
        assert not scrolls_sideways(page)

        fill(table, tab="report", keep_scope="fight")
        table.locator("[data-copied]").first.click()
        post = page.evaluate("navigator.clipboard.readText()")
        assert re.search(r"Coup critique.*Empoisonné", post, re.DOTALL)
        assert "house:" not in post and "/35" not in post
