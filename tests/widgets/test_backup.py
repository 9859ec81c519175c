"""The whole campaign in one file, and the list of saved fights."""

import json
from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest

from sarkad import log
from sarkad.arena import Action
from sarkad.campaign import Campaign, Encounter, gain
from sarkad.files.backups import BACKUP, Backup, Holdings, load_backup, parse_backup, write_backup
from sarkad.files.saves import read_record, write_save
from sarkad.samples import AUDE, ILSE, OGRE
from sarkad.text.rulings import RULINGS
from sarkad_widgets.panel import Panel
from sarkad_widgets.roster import Roster
from sarkad_widgets.storage import stored
from sarkad_widgets.storage.fights import SavedFights
from widgets.panels import soup
from widgets.tables import Storage, Tab

SAVES = Path(__file__).parents[1] / "saves"
RELEASE = Path(__file__).parents[1] / "browser/release-505e075/storage.json"
DAY = date(2026, 3, 14)


def campaign():
    """A character and a fight in each game, a ledger, an encounter, a ruling and a lesson."""
    storage = Storage()
    arena = Campaign.of([ILSE], "arena", DAY)
    arena = gain(arena, arena.characters[0].character, DAY, "Bet", copper=12)
    encounter = Encounter.of("The pit", [*arena.characters, OGRE], arena)
    kept = stored.write_campaign(arena) | stored.write_campaign(Campaign.of([AUDE], "sarkad", DAY))
    kept |= stored.ENCOUNTERS.write([encounter], "arena") | stored.RULINGS.write({"rounding": "up"})
    storage.write(kept | {"learning.FirstFight": '{"version": 1, "picks": ["1"]}'}, {}, None)
    Tab("sarkad", storage).press("sample")
    return Tab("arena", storage).press("sample").play()


def back_up(tab):
    return tab.fill(tab="saved").press("backup").downloads[-1]


def restore(tab, file):
    """With the ticks as they come. Returns all that was said."""
    said = tab.upload(file, "restore").text(".sk-change")
    if said:
        able = soup(tab.panel).select("[data-press=confirm-change]:not([disabled])")
        tab.press("confirm-change" if able else "cancel-change")
    return said + tab.notice


def holdings(storage):
    shelves = [SavedFights(storage.kept, system) for system in ("sarkad", "arena")]
    fights = {spine.id: shelf.take(spine.id) for shelf in shelves for spine in shelf.summaries()}
    own = ("fight.", "table.", "backup", "undo", "draft.", "trails.")
    return fights, {key: text for key, text in storage.kept.items() if not key.startswith(own)}


def test_everything_comes_back_in_another_browser_and_only_once():
    mine, other = campaign(), Tab(panel=Roster)
    file = back_up(mine)
    assert "2 characters, 2 fights, 1 encounter, 1 ruling, 1 lesson" in mine.notice
    assert other.upload(file, "restore").text(".sk-outcomes .sk-toggle").split(" | ") == [
        *("Aude", "Ilse", "The pit", RULINGS["rounding"].title, "Progress in the lessons"),
        *("Sample ambush", "Sample duel"),
    ]
    assert other.storage.kept == {}
    assert "is restored" in other.press("confirm-change").notice
    assert holdings(other.storage) == holdings(mine.storage)
    assert other.text(".sk-who b") == "Aude"
    before = dict(other.storage.kept)
    assert "nothing new" in restore(other, file)
    assert other.storage.kept == before


def stored_by_an_earlier_release(fight):
    """A browser with that saved fight, whose entries are in the words of their day."""
    storage, key = Storage(), f"fight.{fight['system']}.{fight['id']}"
    head = {**fight, "count": len(fight["entries"])}
    for place, entry in enumerate(head.pop("entries")):
        storage.kept[f"{key}.{place}"] = json.dumps(entry, separators=(",", ":"))
    storage.kept[key] = json.dumps(head)
    return Tab(storage=storage, panel=Roster)


def test_a_fight_stored_in_older_words_is_not_newer_than_its_own_backup():
    file = (SAVES / "backup-v1.json").read_bytes()
    (fight,) = parse_backup(file).games["arena"].fights
    said = restore(stored_by_an_earlier_release(fight), file)
    assert "Sample ambush" in said and "Sample duel" not in said


def test_a_fight_stored_in_older_words_parts_where_its_log_does():
    fight = json.loads((SAVES / "arena-v2.json").read_bytes())
    record = read_record(fight).before(3)
    other = record.then(log.play(record.fight, Action("pass")))
    held = Holdings(Campaign("arena"), fights=(json.loads(write_save(other)),))
    file = write_backup(Backup("2031-01-01T00:30:00+00:00", {"arena": held}, {}, {}))
    assert "From action 3" in restore(stored_by_an_earlier_release(fight), file)


def test_the_day_of_the_last_backup_is_the_readers():
    tab = campaign().fill(tab="saved")
    assert "No backup" in tab.text(".sk-backup")
    tab.send({**tab.tap("backup"), "now": "2031-01-01T00:30:00.000+13:00"})
    assert "Last backup: 1 Jan 2031" in Tab(storage=tab.storage, panel=Roster).text(".sk-backup")


def test_an_older_file_loses_no_newer_work():
    tab = campaign()
    old = back_up(tab)
    tab.fill(tab="fight").play()
    arena = stored.read_campaign(tab.storage.kept, "arena")
    richer = gain(arena, arena.characters[0].character, DAY, "Prize", copper=5)
    newer = stored.write_campaign(richer) | stored.RULINGS.write({"rounding": "down"})
    tab.storage.write(newer, {}, None)
    before = holdings(tab.storage)
    assert "left alone: Ilse, Sample duel." in restore(tab, old)
    assert holdings(tab.storage) == before


def test_a_newer_file_carries_the_open_fight_further():
    mine, other = campaign(), Tab("arena")
    restore(other, back_up(mine))
    other.fill(tab="saved").press("open")
    assert "Actions 1 → 2" in restore(other, back_up(mine.fill(tab="fight").play()))
    assert other.fight["Ilse"].health == 85  # 100 − (55 + 5 − 45)


def test_a_fight_played_two_ways_is_one_question_however_often_files_cross():
    one, two = campaign(), Tab("arena")
    restore(two, back_up(one))
    two.fill(tab="saved").press("open").play(kind="guard")
    one.fill(tab="fight").play()
    assert "Which one do you keep?" in restore(one, back_up(two))
    for _again in range(2):
        assert "Which" not in restore(two, back_up(one)) + restore(one, back_up(two))
    assert one.titles == two.titles == ["Sample duel"]
    assert one.record.lines == two.record.lines


def unsealed(change):
    """A file edited by hand, without its checksum."""

    def spoil(file):
        document = json.loads(file)
        del document["checksum"]
        change(document)
        return json.dumps(document).encode()

    return spoil


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda file: file[:-40], "cut short"),
        (lambda file: file.replace(b'"health":40', b'"health":41'), "changed since it was made"),
        (lambda file: file.replace(b'"checksum"', b'"checksun"'), "damaged"),
        (lambda file: file.replace(b'"version":', b'"version":9', 1), "newer version"),
        (lambda file: b"\x89PNG", "not a backup"),
        (lambda file: Tab().press("sample").export(), "one saved fight"),
        (unsealed(lambda d: d["games"]["arena"]["fights"][0]["entries"].append({})), "Sample duel"),
        (unsealed(lambda d: d["games"]["arena"]["fights"][0].update(version=99)), "newer version"),
        (unsealed(lambda d: d["games"]["arena"]["roster"].update(fighters=[{}])), "roster"),
        (unsealed(lambda d: d["games"]["arena"].update(accounts=[])), "accounts"),
        (unsealed(lambda d: d["rulings"].update(rounding="sideways")), "sideways"),
        (unsealed(lambda d: d.update(date="soon")), "damaged"),
    ],
)
def test_a_refused_file_changes_nothing(spoil, complaint):
    tab = Tab("arena").press("sample")
    before = dict(tab.storage.kept)
    notice = restore(tab, spoil(back_up(campaign())))
    assert "Nothing was restored" in notice
    assert complaint in notice
    assert tab.storage.kept == before


def test_a_backup_given_as_a_fight_is_pointed_to_its_button():
    assert "Restore a backup" in Tab().upload(back_up(campaign())).notice


def test_without_room_nothing_is_restored():
    tab = Tab(storage=Storage(room=3000))
    assert "storage is full" in restore(tab, back_up(campaign()))
    assert tab.storage.kept == {}


def test_a_fight_that_storage_refused_is_in_the_backup():
    tab = Tab("arena", Storage(room=-1)).press("sample").play()
    (fight,) = parse_backup(back_up(tab)).games["arena"].fights
    assert read_record(fight).fight["Ogre"].health == 40


@pytest.mark.parametrize("junk", [None, "{}"])
def test_a_fight_damaged_in_storage_spoils_no_backup_and_an_earlier_one_mends_it(junk):
    tab = campaign()
    sound, record = back_up(tab), tab.record
    tab.storage.write({f"fight.arena.{record.id}.1": junk}, {}, None)
    other = Tab("arena")
    file = back_up(tab)
    assert "cannot be read: Sample duel" in tab.notice + restore(other, file)
    assert len(holdings(other.storage)[0]) == 1
    restore(tab, sound)
    assert SavedFights(tab.storage.kept, "arena").take(record.id) == record


@pytest.mark.parametrize("version", range(1, BACKUP.version + 1))
def test_the_kept_sample_of_each_version_opens_whole(version):
    backup = load_backup(SAVES / f"backup-v{version}.json")
    arena = backup.games["arena"]
    (ilse,) = arena.campaign.characters
    assert (ilse.copper, arena.campaign.account(ilse.character).lines[-1].label) == (12, "Bet")
    assert [each.title for each in arena.encounters] == ["The pit"]
    assert read_record(arena.fights[0]).fight["Ogre"].health == 40  # 60 − (50 + 10 − 40)
    assert backup.games["sarkad"].campaign.characters[0].name == "Aude"
    assert (backup.rulings, list(backup.progress)) == ({"rounding": "up"}, ["FirstFight"])


def test_a_backup_may_be_indented_and_sorted_again():
    file = (SAVES / "backup-v1.json").read_bytes()
    again = json.dumps(json.loads(file), indent=2, sort_keys=True, ensure_ascii=False)
    assert parse_backup(again.encode("utf-16")) == parse_backup(file)


# ---- The list of saved fights


def at(tab, now, name, value=None):
    return tab.send({**tab.tap(name, value), "now": now})


def test_fights_are_listed_latest_first_with_their_day_and_state():
    tab = at(Tab("arena"), "2026-03-14T23:30:00.000-08:00", "sample")
    while not tab.fight.over:
        tab.play()
    first = tab.record.id
    at(tab.fill(tab="saved").press("new"), "2026-04-02T10:00:00.000+02:00", "sample")
    # Looking at a fight is not playing it.
    at(tab.fill(tab="saved"), "2026-05-01T10:00:00.000+02:00", "open", first)
    assert tab.fill(tab="saved").text(".sk-shelf small").split(" | ") == [
        "2 Apr 2026 · Round 1 · 0 actions",
        # Her third blow of 20 ends his 60.
        "14 Mar 2026 · Over, won by Ilse · 5 actions · on the table",
    ]


def release():
    storage, kept = Storage(), json.loads(RELEASE.read_text("utf-8"))["localStorage"]
    storage.kept = {key.removeprefix("sarkad."): text for key, text in kept.items()}
    return storage


def test_a_fight_of_the_release_has_a_state_and_no_date():
    tab = Tab("arena", release())
    tab.fill(tab="saved").press("new")
    tab.reopen()
    assert tab.fill(tab="saved").text(".sk-shelf small") == "Round 2 · 4 actions"


def test_the_last_fight_opens_although_another_is_being_set_up():
    assert Tab("arena", release()).record.played == 5


def test_a_long_list_is_paged_and_searched_and_no_other_fight_is_loaded():
    tab = Tab("arena").press("sample")
    for number in range(45):
        record = replace(tab.record, id=f"x{number}", title=f"Gué {number:02}", date="")
        tab.storage.write(SavedFights({}, "arena").put(record), {}, None)
    tab.reload()
    assert len(tab.titles) == 20
    assert not [key for key in tab.panel.store if ".x" in key and key.endswith(".0")]
    assert tab.fill(**{"from": 40}).titles == [f"Gué {n}" for n in range(39, 45)]
    assert tab.fill(find="gue 07").press("open").record.id == "x7"


def test_a_panel_that_follows_fights_as_in_the_release_is_given_their_entries():
    class Counter(Panel):
        TITLE, WATCHES = "Counter", ("fight.arena",)

        def view(self, form):
            self.entries = [key for key in self.store if key.startswith("fight.arena.b5")]

    assert len(Tab(storage=release(), panel=Counter).panel.entries) == 1 + 6
