"""What the table's one screen offers: the log, the board as a picker, weapons and spells."""

from widgets.panels import soup
from widgets.tables import Tab


def test_the_log_holds_every_entry_once_with_its_working():
    tab = Tab("arena").press("sample").play()
    for _turn in range(28):
        tab.play(kind="guard")
    pages = [tab.fill(tab="log").text(".sk-journal summary").split(" | ")]
    for page in (1, 2):
        pages.append(tab.press("log-page", page).text(".sk-journal summary").split(" | "))
    assert [len(page) for page in pages] == [12, 12, 6]
    assert pages[-1][-1].startswith("The fight begins")
    assert pages[-1][-2] == "Ilse attacks Ogre: Ogre loses 20 health."  # 50 + 10 − 40
    assert "= 20" in tab.text("[data-key=entry-1] .sk-working")
    assert not soup(tab.panel).select('[data-press=log-page][value="3"]:not([disabled])')
    tab.reload()
    assert tab.text(".sk-pager b") == "3 / 3"
    assert tab.fill(tab="fight").play().text(".sk-pager b") == "1 / 3"
