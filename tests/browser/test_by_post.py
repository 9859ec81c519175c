"""Fights played on a forum: links go out, and pasted replies come back."""

from urllib.parse import urljoin

from playwright.sync_api import expect

from browser.arbiter import import_fight, sample_duel
from browser.reading import aim, fill, press, scrolls_sideways, settle, wait_until_live
from browser.watching import line, pick, tile
from sarkad import Rulings, log, samples
from sarkad.record import Record

PUBLISHED = "https://club.example/sarkad/"


def publish(table):
    """The book is open at a local address, so there is no link until the arbiter gives another."""
    fill(table, tab="players")
    expect(table.locator("[data-key=address-asked]")).to_contain_text("adresse locale")
    expect(table.locator("[data-link]")).to_have_count(0)
    fill(table, address=table.page.url)
    press(table, "keep-address")
    expect(table.locator(".sk-refusal")).to_contain_text("locale")
    fill(table, address=f"{PUBLISHED}fr/index.html")
    table.locator("[name=address]").press("Enter")
    expect(table.locator("[data-key=address-kept]")).to_contain_text(PUBLISHED)
    settle(table)


def post(table):
    """The link for this moment, as the arbiter copies it. The test's site is the published one."""
    fill(table, tab="players")
    assert not scrolls_sideways(table.page)
    copy = table.locator("[data-link] button")
    aim(copy).click()
    expect(copy).to_contain_text("✓")
    link = table.page.evaluate("navigator.clipboard.readText()")
    assert link.startswith(f"{PUBLISHED}fr/players.html#m=")
    return urljoin(table.page.url, link.removeprefix(f"{PUBLISHED}fr/"))


def follow(player, link, lang="fr"):
    player.goto("about:blank")
    player.goto(link)
    if lang == "en":
        player.locator("#language").click()
    expect(player.locator("html")).to_have_attribute("lang", lang)
    return player


def paste(table, reply):
    fill(table, tab="players", reply=reply)
    press(table, "reply")


def test_a_duel_is_played_to_its_reward_by_links_and_replies(static, page, new_reader):
    table = sample_duel(page, static)
    publish(table)
    fill(table, party="both")
    seats = [("Ilse", "fr", new_reader()), ("Ogre", "en", new_reader())]
    last, log_ = "", table.locator(".sk-log summary")
    # Ilse deals 50 + 10 - 40 = 20 of the ogre's 60, and takes 55 + 5 - 45 = 15.
    for turn in range(5):
        name, lang, player = seats[turn % 2]
        pick(follow(player, post(table), lang), name, "attack")
        said = line(player)
        assert said.startswith({"fr": "Combat", "en": "Fight"}[lang])
        if last:
            paste(table, last)
            expect(table.locator(".sk-refusal")).to_contain_text(f"tour {turn}")
            expect(table.locator("[name=reply]")).to_have_value(last)
        paste(table, f"[quote={name}]{last}[/quote]\nLa foule gronde.\n\n[b]{said}[/b]\nÀ toi !")
        expect(table.locator(".sk-proposal")).to_contain_text(name)
        expect(table.locator("[data-press=play]")).to_be_in_viewport(ratio=1)
        expect(log_).to_have_count(turn + 1)
        press(table, "play")
        last = said
    fill(table, grade_0=18)
    reward = table.locator(".sk-reward").first.inner_text()
    press(table, "grade")
    player = follow(seats[0][2], post(table))
    expect(player.locator("#whose")).to_contain_text("Ilse")
    expect(tile(player, "Ilse")).to_contain_text("70")
    assert reward
    expect(tile(player, "Ilse")).to_contain_text(reward)


def test_an_attack_waits_for_its_defence_though_the_arbiter_closes_the_tab(voila, page, new_reader):
    start = log.begin([samples.AUDE, samples.BRAN], Rulings(), {"initiative": [100, 1]})
    table = import_fight(page, voila, Record.of([start], "Le gué", "1", party=start.fight.sides))
    player = new_reader()
    publish(table)

    pick(follow(player, post(table)), "Aude", "armed", location="legs")
    paste(table, f"Aude feinte, puis frappe bas.\n{line(player)}")
    follow(player, post(table), "en")
    expect(player.locator("#declared")).to_contain_text("legs")
    pick(player, "Bran", "endure")

    page = page.context.new_page()
    page.goto(table.page.url)
    table.page.close()
    wait_until_live(page)
    table = page.locator(".sk-panel")
    paste(table, f"> Aude feinte, puis frappe bas.\n\nBran grits his teeth. {line(player)}")
    expect(table.locator(".sk-proposal b")).to_have_text(["Aude", "Bran"])
    expect(table.locator("[name=location][value=legs]")).to_be_checked()
    expect(table.locator("[name=defence][value=endure]")).to_be_checked()
    fill(table, die_attack=1, die_defence=100)
    press(table, "play")
    follow(player, post(table), "en")
    expect(player.locator("#whose")).to_contain_text("Bran")
    expect(player.locator("#declared")).to_be_hidden()
    expect(player.locator("#turns")).to_contain_text("legs")
