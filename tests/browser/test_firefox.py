"""The built site in a stock Firefox."""

from browser.reading import eventually
from browser.servers import Static


def test_firefox_calculates_searches_and_runs_the_table_offline(built, firefox):
    rewards = "[data-panel=Rewards][data-state=live]"
    with Static(built) as host:
        firefox.call("Navigate", url=f"{host.url}/fr/arena-rewards.html")
        firefox.click(f".try:has({rewards}) > summary")
        firefox.type(f"{rewards} [name=grade]", "2")
        firefox.expect(f"{rewards} .sk-headline", "Palier E")
        kept = "return document.documentElement.dataset.offline === 'all'"
        eventually(lambda: firefox.call("ExecuteScript", script=kept, args=[]))

    firefox.call("Navigate", url=f"{host.url}/fr/table-arena.html")
    firefox.click("[data-state=live] [data-press=sample]")
    firefox.click("[data-press=play]")
    firefox.expect(".sk-whose", "Ogre")
    firefox.click("#find")
    firefox.type("#search input", "recompenses")
    firefox.click("#search a[href$='#A9']")
    firefox.expect(f"{rewards} .sk-headline", "Palier E")
    firefox.call("Back")
    firefox.expect(".sk-whose", "Ogre")
