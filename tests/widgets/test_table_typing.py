"""What the arbiter typed or chose stays theirs, whatever else they do."""

import json

import pytest

from sarkad import samples
from sarkad_widgets.storage import stored
from sarkad_widgets.table.players.disclosing import field as side_field
from widgets.panels import soup
from widgets.tables import Storage, Tab
from widgets.test_table import chosen, duel, edit

MISHAPS = [Tab.reload, Tab.reopen, Tab.new_kernel]


def typed(tab):
    page = soup(tab.panel)
    boxes = {each["name"]: each["value"] for each in page.select("[type=text]") if each["value"]}
    lists = {
        each.parent["name"]: each["value"] for each in page.select("select > option[selected]")
    }
    ticks = {each["name"]: "True" for each in page.select("[type=checkbox][checked]")}
    return boxes | lists | ticks | chosen(tab)


def three():
    return duel().press("screen", "join").fill(new_sheet=2).press("join")


def with_roster(*fighters):
    storage = Storage()
    storage.kept = stored.ROSTER.write(fighters, "sarkad")
    return Tab(storage=storage)


@pytest.mark.parametrize("mishap", [lambda tab: None, *MISHAPS])
def test_undo_puts_the_turn_back_in_the_form(mishap):
    tab = three().fill(target=2, location="legs", defence="dodge", die_defence=3, die_attack=77)
    before = typed(tab.fill(sign_attack=-1, modifier_attack=4))
    mishap(tab.play().press("undo"))
    assert typed(tab) == before
    entry = tab.play(die_attack=78).record.last
    assert (entry.target, entry.location) == ("Célia", "legs")
    assert entry.typed == {"defence": (3,), "attack": (78,)}
    assert entry.action.modifiers == {"attack": -4}


def test_each_of_several_undone_turns_comes_back_and_rolled_dice_stay_rolled():
    tab = duel()
    first = typed(tab.fill(kind="knock-down", defence="none", die_attack=1))
    second = typed(tab.play().fill(kind="stance"))
    assert typed(tab.play().press("undo")) == second
    assert typed(tab.press("undo")) == first
    assert typed(tab.press("redo")) == second


def test_undo_keeps_a_choice_of_nothing_although_the_fighter_has_a_habit():
    tab = Tab("arena").press("sample").play(kind="spell", damage=45).play(kind="pass")
    assert typed(tab.play(damage="0").press("undo"))["damage"] == "0"


def test_undo_puts_back_a_boost_and_its_recipient():
    tab = Tab("arena").press("sample").fill(kind="boost", stat="dexterity", amount=7, recipient=1)
    before = typed(tab)
    assert typed(tab.play().press("undo")) == before


def test_undo_puts_back_a_question_s_die_and_a_courage_test():
    tab = edit(duel(), "Bran", health=5).play(defence="none", die_attack=90)
    tab.fill(die_adrenaline=39).press("answer").press("undo").play()
    assert typed(tab)["die_adrenaline"] == "39"

    tab = Tab().press("sample").fill(**{"die_courage-1": 38, "modifier_courage": 5})
    before = typed(tab)
    assert typed(tab.play().press("undo")) == before


def test_dice_are_never_folded_and_the_closed_fold_shows_its_modifiers():
    tab = duel().fill(modifier_defence=3, sign_attack=-1, modifier_attack=7)
    assert tab.text("[data-key=dice] summary small") == "+3 | −7"
    assert not soup(tab.panel).select("details [name^=die_]")


@pytest.mark.parametrize(
    "detour",
    [
        lambda tab: edit(tab, "Bran", health=30),
        lambda tab: edit(tab, "Bran", health=30).press("undo"),
        lambda tab: tab.press("edit", 1).press("back"),
        lambda tab: tab.press("screen", "join").press("join").press("apart"),
        lambda tab: tab.fill(tab="report", **{side_field("Bran"): "rough"}).fill(tab="fight"),
        lambda tab: tab.fill(tab="saved", title="Ford").press("rename").fill(tab="fight"),
    ],
)
def test_a_half_filled_turn_waits_while_the_arbiter_does_something_else(detour):
    tab = duel().fill(location="arms", defence="endure", die_attack=77)
    before = typed(tab)
    after = typed(detour(tab))
    after.pop("crowd_is_2", None)  # the newcomer's own box
    assert after == before


def test_moving_a_fighter_down_then_up_leaves_the_next_one_on_guard():
    tab = Tab("arena").press("sample").play(kind="pass").play(kind="guard")
    before = tab.fight
    tab.press("edit", 0).fill(edit_health=50).press("move", 1).reopen()
    assert tab.press("edit", 0).press("move", -1).fight == before


def test_a_newcomer_whose_place_has_gone_by_is_announced_for_the_next_round():
    tab = duel().press("screen", "join")
    assert "round 2" not in tab.fill(place=1).text(".sk-turn")
    assert "first acts in round 2" in tab.fill(place=0).text(".sk-turn")


def test_the_board_names_a_fall_once():
    tab = duel().play(location="legs", defence="none", die_attack=16)
    assert tab.text("[data-fighter=Bran] .sk-remarks").startswith("grounded (1 more turn of Aude)")


# ---- Setting up


def party():
    return Tab().press("enlist").fill(new_sheet=3, new_count=2).press("enlist")


def test_an_ambush_follows_its_side_through_every_keystroke_of_a_new_name():
    tab = party().fill(ambush="Loup")
    for field in ("side_1", "side_2"):
        for text in ("Lou", "", "Aude", "Aude's foes"):
            tab.fill(**{field: text})
    assert chosen(tab)["ambush"] == "Aude's foes"
    assert [each.ambushing for each in tab.start().fight.fighters] == [False, True, True]


def test_the_set_up_survives_a_reload_and_a_look_at_the_saved_fights():
    tab = party().fill(side_0="Heroes", ambush="Heroes", title="Ford", **{"die_initiative-2": 9})
    before = typed(tab)
    tab.fill(tab="saved").reload()
    assert typed(tab.fill(tab="fight")) == before


def test_what_is_typed_beside_a_fighter_follows_them_when_another_tab_drops_one():
    one = party().fill(side_2="Alone", **{"die_initiative-2": 77})
    Tab(storage=one.storage).press("drop", "Loup 1")
    one.listen()
    assert typed(one).items() >= {"side_1": "Alone", "die_initiative-1": "77"}.items()


def test_the_character_picked_stays_when_another_tab_changes_the_roster():
    tab = with_roster(samples.LOUP, samples.BRAN, samples.CELIA).fill(new_sheet="roster:Bran")
    tab.send({"type": "store", "changes": stored.ROSTER.write([samples.BRAN], "sarkad")})
    assert tab.text("[name=new_sheet] [selected]") == "Bran"
    tab.send({"type": "store", "changes": stored.ROSTER.write([samples.CELIA], "sarkad")})
    assert "“Bran” is no longer on offer" in tab.text(".sk-alert")
    assert soup(tab.panel).select("[data-press=enlist][disabled]")


def test_picking_a_character_keeps_the_count_the_name_and_the_side():
    kept = {"new_count": "3", "new_name": "Scout", "new_side": "Pack"}
    assert typed(Tab().fill(**kept).fill(new_sheet=3)).items() >= kept.items()


@pytest.mark.parametrize("gauge", ["health", "energy"])
def test_a_value_over_the_maximum_waits_for_the_maximum_to_be_raised(gauge):
    for tab, part, name in ((Tab(), "new", "enlist"), (duel().press("edit", 0), "edit", "apply")):
        maximum = typed(tab)[f"{part}_max_{gauge}"]
        assert typed(tab.fill(**{f"{part}_{gauge}": 400}))[f"{part}_max_{gauge}"] == maximum
        assert soup(tab.panel).select(f"[data-press={name}][disabled]")
        tab.fill(**{f"{part}_max_{gauge}": 400}).press(name)
    assert getattr(tab.fight["Aude"], gauge) == 400


# ---- Reports and files

HIDE_OGRE = {side_field("Ogre"): "nothing"}


def hidden():
    tab = Tab("arena").press("sample").play()
    return tab.fill(tab="report", **HIDE_OGRE, keep_format="text", keep_working=False)


@pytest.mark.parametrize("mishap", MISHAPS)
def test_the_hidden_side_and_the_format_belong_to_the_fight(mishap):
    tab = hidden()
    report = tab.text("textarea")
    mishap(tab)
    assert tab.fill(tab="report").text("textarea") == report
    assert Tab("arena").upload(tab.export()).fill(tab="report").text("textarea") == report
    assert "40" not in report


def test_another_fight_keeps_the_format_and_has_its_own_hidden_side():
    tab = hidden()
    first = tab.record.id
    tab.fill(tab="saved").press("new").press("sample").fill(tab="report")
    assert typed(tab)["keep_format"] == "text"
    tab.fill(**{side_field("Ogre"): "exact"})
    tab.fill(tab="saved").press("open", first).fill(tab="report")
    assert typed(tab).items() >= HIDE_OGRE.items()


def test_a_side_hidden_in_one_tab_is_hidden_in_the_other_which_keeps_its_typing():
    one = Tab("arena").press("sample").fill(kind="spell", damage=12)
    Tab("arena", one.storage).fill(tab="report", **HIDE_OGRE)
    one.listen()
    assert (*one.record.secrets.hidden, one.notice, typed(one)["damage"]) == ("Ogre", "", "12")


def test_a_file_opens_at_its_own_turn_and_title_and_unhides_nobody():
    tab = Tab("arena").press("sample").play().play()
    file = json.loads(tab.export()) | {"played": 2, "title": "Ford"}
    tab.fill(tab="report", **HIDE_OGRE).upload(json.dumps(file).encode())
    assert (tab.record.played, tab.record.can_redo, *tab.record.secrets.hidden) == (2, True, "Ogre")
    assert (tab.notice, tab.titles) == ("“Ford” is open.", ["Ford"])


def test_no_two_fights_take_one_name():
    tab = Tab("arena").press("sample").fill(tab="saved").press("new").press("sample")
    assert "has this name" in tab.fill(tab="saved", title="Sample duel").text(".sk-problem")
    tab.send({"type": "press", "name": "rename", "value": ""})  # as Enter does
    tab.upload(Tab("arena").press("sample").export())
    assert tab.titles == ["Sample duel", "Sample duel 2", "Sample duel 3"]


@pytest.mark.parametrize("memo", [[], {"tab": "fight"}, {"unheard": 1}, "x"])
def test_a_memo_that_does_not_fit_is_dropped(memo):
    tab = duel()
    tab.memo = memo
    tab.reload()
    assert (tab.notice, tab.fight.actor.name) == ("", "Aude")


def test_the_adviser_stays_on_from_turn_to_turn_and_from_fight_to_fight():
    tab = duel().play(keep_advice=True, defence="none", die_attack=1)
    assert "keep_advice" in typed(tab)
    assert "keep_advice" in typed(tab.fill(tab="saved").press("new").press("sample").press("apart"))


def test_a_late_tap_on_a_fighter_whom_an_undo_took_out_does_nothing():
    tab = three()
    tab.send(tab.tap("undo"), tab.tap("edit", 2))
    assert (len(tab.record.fight.fighters), tab.notice) == (2, "")
    assert tab.tap("play")
