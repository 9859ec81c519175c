"""The Report tab offers a long forum post in parts."""

from sarkad.text.markup import MARKUPS
from widgets.panels import soup
from widgets.tables import Tab


def test_a_long_forum_report_comes_in_parts(monkeypatch):
    monkeypatch.setitem(MARKUPS, "bbcode", MARKUPS["bbcode"]._replace(limit=1_000))
    tab = Tab("arena").press("sample")
    for _turn in range(20):
        tab.play(kind="guard")
    tab.fill(tab="report", keep_scope="fight", keep_format="bbcode")
    count = len(soup(tab.panel).select("[name=part] option"))
    parts = [soup(tab.fill(part=n).panel).textarea.get_text() for n in range(count)]
    assert count > 1
    assert sum(part.count("goes on guard.[/b]") for part in parts) == 20
