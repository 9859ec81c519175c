"""The Report tab for a fight by post: the last post's mark, disclosure and narration."""

import csv
import io
import json
import re

import pytest

from sarkad import MalformedError, players, reports
from sarkad.files.saves import parse_save
from sarkad_widgets.storage.fights import SavedFights
from sarkad_widgets.table import ArenaTable
from sarkad_widgets.table.log import narration
from sarkad_widgets.table.players.disclosing import field
from widgets.panels import soup
from widgets.tables import Tab
from widgets.test_changes import lines, tick

STORY = "Dust rises.\n\nThe crowd holds its breath."
HOSTILE = "=1+1 <img src=x> [url=http://a.b]@everyone[/url]\n# **big** [a](http://a.b)"


def duel(turns=0):
    """Ilse's blows take 20 and the Ogre's 15, so its 60 health lasts five turns."""
    tab = hide(Tab("arena").press("sample"), "exact").fill(tab="fight")
    for _turn in range(turns):
        tab.play()
    return tab


def report(tab, **typed):
    return soup(tab.fill(tab="report", **typed).panel).select_one("textarea[readonly]").get_text()


def losses(tab, **typed):
    """What each reported turn left its target with."""
    return [int(n) for n in re.findall(r"\(damage\) = (\d+)", report(tab, **typed))]


def post(tab):
    return tab.fill(tab="report").press("posted").fill(tab="fight")


def marks(tab):
    return bool(soup(tab.panel).select("[data-press=posted]"))


def open_box(tab, place):
    key = narration.key(place, tab.record.entries[place])
    tab.fill(tab="log").press("narrate", key)
    return narration.field(key)


def narrate(tab, place, text):
    return tab.fill(**{open_box(tab, place): text}).press("keep-narration")


def stories(tab):
    return [entry.narration for entry in tab.record.history]


def correct_first_turn(tab):
    tab.fill(tab="log").press("correct", 1).fill(kind="spell", damage=1)
    return tab.press("preview").press("amend")


# ---- Since my last post


def test_a_post_starts_where_the_last_ended_and_stays_as_it_was_copied():
    tab = duel(2)
    text = report(tab)
    assert losses(tab) == [40, 85]
    assert report(tab.press("posted")) == text
    tab.fill(tab="fight").play().play().reopen()
    assert losses(tab) == [20, 70]
    assert losses(Tab("arena").upload(tab.export())) == [20, 70]


def test_a_changed_mind_goes_back_one_post_for_each_tap():
    tab = post(post(duel(1)).play()).play().fill(tab="report")
    twice = tab.tap("unposted")
    assert losses(tab.send(twice, twice)) == [85, 20]
    assert losses(tab.press("unposted")) == [40, 85, 20]


def test_a_turn_played_again_behind_the_mark_is_posted_again():
    tab = post(duel(3)).press("undo").press("undo")
    assert "undone" in tab.fill(tab="report").text("[data-key=mark]")
    assert losses(tab.press("redo").press("redo").play()) == [70]
    assert losses(tab.press("undo").press("undo").play()) == [20]


def test_a_correction_behind_the_mark_is_posted_with_what_follows():
    tab = correct_first_turn(post(duel(3)).play())
    assert {85, 70} <= set(losses(tab))
    assert losses(tab.press("undo")) == [40, 85, 20, 70]


def test_a_copy_that_skips_a_turn_marks_nothing():
    tab = duel(3).fill(tab="report")
    assert marks(tab.fill(keep_scope="fight"))
    assert not marks(tab.fill(keep_scope="turn"))
    assert losses(tab, keep_scope="round") == [20]
    assert losses(tab, round=1) == [40, 85]
    assert not marks(tab)


def test_a_late_copy_does_not_mark_a_turn_that_it_lacked():
    tab = duel(1).fill(tab="report")
    late = tab.tap("posted")
    assert losses(tab.fill(tab="fight").play().send(late)) == [40, 85]


def test_only_the_last_part_marks_and_the_next_post_starts_from_its_first():
    tab = narrate(duel(1), 1, "word " * 600).fill(tab="report", keep_format="markdown")
    assert not marks(tab)
    last = report(tab, part=len(soup(tab.panel).select("[name=part] option")) - 1)
    assert report(tab.press("posted")) == last
    narrate(tab.fill(tab="fight").play(), 2, "word " * 600).fill(tab="report")
    assert soup(tab.panel).select_one("[name=part] [selected]")["value"] == "0"


def test_a_stored_scope_stays_and_the_next_fight_starts_from_its_posts():
    tab = duel(2).fill(tab="report", keep_scope="turn")
    tab.reopen()
    assert losses(tab) == [85]
    assert losses(
        tab.fill(tab="saved").press("new").press("sample").play().play().play().play()
    ) == [85, 70]


@pytest.mark.parametrize(
    ("markup", "ending"),
    [
        ("bbcode", "[url=https://a.b/x%20%288%29%5D/players.html#m=a_b-8]{}[/url]"),
        ("markdown", "[{}](<https://a.b/x%20%288%29%5D/players.html#m=a_b-8>)"),
        ("text", "{}\nhttps://a.b/x%20%288%29%5D/players.html#m=a_b-8"),
    ],
)
def test_the_link_ends_the_report_whole(markup, ending):
    link = "https://a.b/x (8)]/players.html#m=a_b-8"
    text = reports.report(duel(1).record.history, markup, lang="en", link=link)
    assert text.endswith(ending.format("See the fight and choose your action") + "\n")


def test_a_link_that_fits_is_never_cut():
    log = duel(4).record.history
    links = ["https://a.b/#m=" + "x" * size for size in range(1_900, 2_000)]
    fitting = [link for link in links if reports.link_fits(link, "markdown")]
    assert 0 < len(fitting) < len(links)
    last = reports.messages(reports.report(log, "markdown", link=fitting[-1]), "markdown")[-1]
    assert last.startswith("[")
    assert last.endswith(f"(<{fitting[-1]}>)")
    assert len(last) < 2_000


def test_the_table_links_to_the_latest_moment_and_hides_the_same_side():
    tab = hide(duel(3))
    tab.panel.page = "https://a.b/en/table-arena.html"
    text = report(tab, keep_link=True)
    fragment = re.search(r"\[url=https://a\.b/en/players\.html#m=([\w-]+)\]", text)[1]
    assert fragment == players.link_fragment(players.view(tab.record))
    assert fragment not in report(hide(tab, "exact"))
    assert "[url" not in report(tab, keep_scope="round", round=1)


# ---- Disclosure


def hide(tab, level="rough"):
    return tab.fill(tab="report", **{field("Ogre"): level})


@pytest.mark.parametrize("level", ["exact", "nothing"])
def test_what_one_fight_showed_or_hid_is_not_carried_to_the_next(level):
    tab = hide(duel(), level).fill(tab="saved").press("new")
    tab.fill(new_name="Maëlle").press("enlist").fill(new_sheet=1).press("enlist").start()
    assert tab.record.secrets.hidden == {"Ogre": "rough"}


def test_a_hidden_side_whose_arrival_was_undone_comes_back_hidden():
    tab = duel().press("screen").fill(new_sheet=1, new_name="Troll").press("join")
    tab.fill(tab="report", **{field("Troll"): "nothing"}).press("undo")
    assert hide(tab).press("redo").record.secrets.hidden == {"Ogre": "rough", "Troll": "nothing"}


def test_a_table_can_be_opened_with_a_side_to_hide():
    tab = Tab("arena", panel=lambda: ArenaTable(keep_hide="Ogre")).press("sample")
    assert tab.record.secrets.hidden == {"Ogre": "nothing"}


def carry(giver, taker, button, take=False):
    """The one fight that `taker` then has. `take` answers the question, if there is one."""
    file = giver.fill(tab="saved").press("backup" if button == "restore" else "export")
    if "?" in lines(taker.upload(file.downloads[-1], button)).values():
        tick(taker, giver.record.title, take)
    if taker.panel.proposal:
        taker.press("confirm-change")
    shelf = SavedFights(taker.storage.kept, "arena")
    (spine,) = shelf.summaries()
    return shelf.take(spine.id)


@pytest.mark.parametrize("button", ["import", "restore"])
@pytest.mark.parametrize(
    ("there", "take"),
    [("level", 0), ("behind", 0), ("ahead", 0), ("elsewhere", False), ("elsewhere", True)],
)
@pytest.mark.parametrize("hider", [0, 1])
def test_no_file_unhides_a_side(button, there, take, hider):
    tabs = duel(1), Tab("arena")
    tabs[1].upload(tabs[0].export())
    if there in ("behind", "elsewhere"):
        tabs[0].fill(tab="fight").play()
    if there in ("ahead", "elsewhere"):
        tabs[1].play(kind="pass")
    hide(tabs[hider])
    assert carry(tabs[1], tabs[0], button, take).secrets.hidden == {"Ogre": "rough"}


@pytest.mark.parametrize(
    "damage",
    [
        {"disclosure": {"sides": {"Ogre": "vague"}}},
        {"disclosure": {"sides": ["Ogre"]}},
        {"disclosure": None},
        {"posts": [2, 1]},
        {"posts": [9]},
        {"report": {"link": "yes"}},
    ],
)
def test_a_damaged_choice_is_refused_and_not_dropped(damage):
    with pytest.raises(MalformedError, match="abîmé"):
        parse_save(json.dumps(json.loads(duel(1).export()) | damage))


# ---- Narration


def test_narration_is_added_changed_and_removed():
    tab = narrate(duel(2), 1, "Dust.")
    assert soup(narrate(tab, 1, STORY).panel).select_one(".sk-narration").get_text() == STORY
    assert STORY in report(tab)
    assert stories(narrate(tab, 1, " \n")) == ["", "", ""]


def test_narration_outlasts_undo_a_second_try_and_a_reload():
    tab = narrate(duel(2), 2, STORY)
    assert "Dust" not in report(tab.press("undo"))
    tab.reopen()
    assert stories(tab.press("redo")) == ["", "", STORY]
    assert stories(tab.press("undo").play()) == ["", "", STORY]
    assert stories(tab.press("undo").play(kind="pass")) == ["", "", ""]


def test_narration_is_on_both_sides_of_a_correction():
    tab = correct_first_turn(narrate(narrate(duel(3), 1, "One"), 2, "Two"))
    narrate(tab, 3, "Three").reopen()
    assert stories(tab) == stories(tab.press("undo")) == ["", "One", "Two", "Three"]
    assert tab.fight["Ogre"].health == 20


@pytest.mark.parametrize("button", ["import", "restore"])
@pytest.mark.parametrize(("take", "kept"), [(False, "Here"), (True, "Other")])
def test_two_copies_pool_their_narration_and_two_versions_are_one_question(button, take, kept):
    one, two = duel(2), Tab("arena")
    two.upload(one.export())

    def send(take):
        return [each.narration for each in carry(two, one, button, take).entries]

    narrate(one, 1, "Here")
    narrate(two, 2, "There")
    assert send(take) == ["", "Here", "There"]
    narrate(two, 1, "Other")
    assert send(take) == send(not take) == ["", kept, "There"]


def test_another_tab_gets_the_narration_and_keeps_its_own_draft():
    one = duel(2)
    two = Tab("arena", one.storage)
    two.fill(**{open_box(two, 1): "Mine"})
    narrate(one, 2, "Theirs")
    two.listen()
    two.press("keep-narration")
    one.listen()
    assert stories(one) == ["", "Mine", "Theirs"]


@pytest.mark.parametrize(("text", "why"), [("é" * 4_007, "cut 7."), ("a\x07", "control")])
def test_a_refused_narration_stays_in_its_box(text, why):
    tab = narrate(duel(1), 1, text)
    assert why in tab.notice
    tab.reload()
    assert (tab.text(".sk-narrating textarea"), stories(tab)) == (text, ["", ""])


def test_a_draft_is_not_given_to_another_turn():
    tab = duel(2)
    save = tab.fill(**{open_box(tab, 2): "Mine"}).tap("keep-narration")
    tab.press("undo").fill(tab="log").send(save)
    assert "no longer in the log" in tab.text(".sk-narrating")
    assert stories(tab.press("redo").fill(tab="log")) == ["", "", ""]
    assert stories(tab.press("keep-narration")) == ["", "", "Mine"]


def test_narration_stays_text():
    tab = narrate(duel(1), 1, HOSTILE)
    assert not soup(tab.panel).img
    assert not re.search(r"<img|@e", report(tab, keep_format="bbcode"))
    assert "\n**big [a](<http://a.b>)**" in report(tab, keep_format="markdown")
    rows = csv.DictReader(io.StringIO(tab.press("csv").downloads[-1].decode("utf-8-sig")))
    assert [row["narration"] for row in rows if row["narration"]] == ["'" + HOSTILE]
