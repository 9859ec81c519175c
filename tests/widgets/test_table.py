"""Running a fight. The figures are those of the book's sample characters."""

import pytest

from sarkad import arena
from sarkad.arena import rewards
from sarkad_widgets.table.players.disclosing import field as side_field
from widgets.panels import fields, greyed, soup
from widgets.tables import Tab


def duel():
    """Aude (sword: roll +34, damage 17) acts before Bran (45 health, body armour 5)."""
    tab = Tab().press("enlist").fill(new_sheet=1).press("enlist")
    return tab.fill(**{"die_initiative-0": 90, "die_initiative-1": 10}).start()


def edit(tab, who, **values):
    tab.press("edit", tab.fight.id_of(who))
    return tab.fill(**{f"edit_{key}": value for key, value in values.items()}).press("apply")


def order(tab):
    return [each["data-fighter"] for each in soup(tab.panel).select("[data-fighter]")]


def chosen(tab):
    return {each["name"]: each["value"] for each in soup(tab.panel).select("[type=radio][checked]")}


def test_clones_are_numbered_share_a_side_and_can_ambush():
    tab = Tab().press("enlist").fill(new_sheet=3, new_count=5).press("enlist")
    dice = {f"die_initiative-{place}": die for place, die in enumerate([100, 1, 2, 3, 4, 5])}
    tab.fill(ambush="Loup", **dice).start()
    assert order(tab) == ["Loup 5", "Loup 4", "Loup 3", "Loup 2", "Loup 1", "Aude"]


def test_one_side_alone_cannot_start_and_is_told_why():
    tab = Tab().press("enlist")
    assert soup(tab.panel).select("[data-press=start][disabled]")
    assert "at least two sides" in tab.text(".sk-note")


def test_dropping_a_fighter_keeps_the_dice_typed_for_the_others():
    tab = Tab().fill(new_count=3).press("enlist").fill(**{"die_initiative-2": 77})
    drop = tab.tap("drop", "Aude 1")
    tab.send(drop, drop)
    dice = soup(tab.panel).select("[name^=die_initiative]")
    assert [each["value"] for each in dice] == ["", "77"]


def test_a_typed_attack_follows_the_rules_and_its_choices_are_offered_again():
    tab = duel().play(location="legs", defence="dodge", die_attack=16, die_defence=1)
    # 17 damage less 3 of leg armour; the failed dodge and aiming at a limb cost 1 each.
    assert (tab.fight["Bran"].health, tab.fight["Bran"].energy) == (31, 9)
    assert tab.fight["Aude"].energy == 9
    assert "grounded" in tab.text("[data-fighter=Bran]")
    tab.play(kind="pass").reload()
    assert chosen(tab).items() >= {"kind": "armed", "location": "legs"}.items()
    assert greyed(tab.panel, "defence") == {"dodge", "block"}
    assert "S4" in tab.text(".sk-why")


def test_a_modifier_needs_no_minus_key():
    tab = duel().play(defence="none", die_attack=16, sign_attack=-1, modifier_attack=1)
    assert "misses" in tab.text(".sk-told")


def test_an_attack_that_nobody_can_take_is_greyed_out():
    assert "knock-down" in greyed(edit(duel(), "Bran", health=0).panel, "kind")


def test_the_forced_wound_is_asked_for_when_the_armour_holds():
    tab = edit(duel(), "Bran", body_defence=17).play(defence="none", die_attack=90)
    assert "Force a wound" in tab.text(".sk-question")
    tab.new_kernel()
    tab.fill(die_force=4).press("answer", "force_wound=yes")
    assert (tab.fight["Bran"].health, tab.fight["Aude"].energy) == (44, 6)


def test_adrenaline_then_survival_are_asked_for_in_turn():
    tab = edit(duel(), "Bran", health=5).play(defence="none", die_attack=90)
    assert tab.text(".sk-question") == "Bran takes the adrenaline test."
    tab.fill(die_adrenaline=39).press("answer")  # + 10 energy
    assert chosen(tab)["kind"] == "survive"
    tab.play(die_survival=28)  # + 10 energy + 12 courage
    assert (tab.fight.actor.name, tab.fight.actor.conditions) == ("Bran", {"risen"})


def test_the_outnumbered_side_is_asked_for_its_courage_once():
    tab = Tab().press("sample")
    assert "“Travellers” is outnumbered" in tab.text(".sk-question")
    tab.play(**{"die_courage-0": 39, "die_courage-1": 38})  # + 10 and + 12: an average of 49.5
    assert tab.fight.shaken == {"Travellers"}
    assert "kind" in fields(tab.panel)


def test_undoing_and_repeating_gives_the_same_dice_even_after_an_override():
    tab = edit(duel(), "Bran", health=45, courage=13).play(defence="dodge")
    first = tab.record.last.steps
    tab.press("undo").press("undo").reload()
    assert tab.play(defence="dodge").record.last.steps == first


@pytest.mark.parametrize(
    ("screen", "name"),
    [((), "play"), (("edit", 1), "remove"), (("edit", 1), "apply"), (("screen", "join"), "join")],
)
def test_a_double_tap_counts_once(screen, name):
    tab = duel()
    if screen:
        tab.press(*screen)
    if name == "apply":
        tab.fill(edit_health=30)
    tap = tab.tap(name)
    tab.send(tap, tap)
    assert (tab.record.played, tab.notice) == (2, "")


def test_a_wrong_field_holds_the_button_and_loses_nothing():
    tab = duel().press("edit", 1).fill(edit_health="lots", edit_energy=3)
    assert soup(tab.panel).select("[data-press=apply][disabled]")
    assert tab.fill(edit_health=20).press("apply").fight["Bran"].energy == 3


def test_a_boost_shows_its_time_and_its_recipient_is_remembered():
    tab = Tab("arena").press("sample").play(kind="boost", amount=15, recipient=1)
    assert "+15 strength (10 more turns of Ilse)" in tab.text("[data-fighter=Ogre]")
    assert tab.play(kind="pass").text("[name=recipient] [selected]") == "Ogre"


def graded_duel():
    tab = Tab("arena").press("sample")
    for _turn in range(5):  # Ilse takes 20 of the Ogre's 60 each time.
        tab.play()
    return tab.fill(grade_0="15,5").press("grade")


def test_a_reward_that_was_given_outlasts_a_change_to_the_rules(monkeypatch):
    tab = graded_duel()
    monkeypatch.setattr(rewards, "bands", lambda _: (rewards.Band("Z", 0, 20, 1, 1),))
    assert arena.reward(15.5).copper == 1
    tab.reload()
    assert "7 experience points and 350 copper" in tab.text(".sk-reward")
    assert "7 experience points and 350 copper" in tab.fill(tab="report").text("textarea")


def test_grading_after_a_blow_that_closed_its_round_opens_no_new_round():
    tab = edit(Tab("arena").press("sample"), "Ilse", health=15).play().play()
    tab.fill(grade_0=3).press("grade").fill(tab="report", keep_scope="round")
    assert "Ilse is knocked out" in tab.text("textarea")
    assert "Round 2" not in tab.text("textarea")


def test_a_side_stays_hidden_after_it_has_left():
    tab = Tab("arena").press("sample").play().fill(tab="report", **{side_field("Ogre"): "nothing"})
    tab.fill(tab="fight").press("edit", 1).press("remove").fill(tab="report")
    assert "Ogre, who is hurt" in tab.text("textarea")
    assert "The CSV hides nothing" in tab.text(".sk-note")


def test_a_long_discord_report_comes_in_parts():
    tab = Tab("arena").press("sample")
    for _turn in range(40):
        tab.play(kind="guard")
    tab.fill(tab="report", keep_scope="fight", keep_format="markdown")
    count = len(soup(tab.panel).select("[name=part] option"))
    parts = [soup(tab.fill(part=n).panel).textarea.get_text() for n in range(count)]
    assert count > 1
    assert max(map(len, parts)) < 2000
    assert sum(part.count("goes on guard.**") for part in parts) == 40


@pytest.mark.parametrize(
    "name", ['<img src=x onerror="x()">', "</textarea><hr>", "{who} {0}", "'\""]
)
def test_a_name_stays_text_on_every_screen(name):
    tab = Tab().fill(new_name=name, new_side=name).press("enlist")
    screens = [tab.fill(new_sheet=3, new_side="", new_count=2).press("enlist").panel.html]
    screens.append(tab.fill(title=name, ambush="Loup").start().panel.html)
    screens.append(tab.press("apart").panel.html)
    screens.append(tab.press("edit", 0).panel.html)
    screens.append(tab.press("screen", "join").panel.html)
    screens += [tab.fill(tab=each).panel.html for each in ("report", "players", "saved")]
    for html in screens:
        tab.panel.html = html
        assert not soup(tab.panel).select("img, hr, .sk-alert")
        assert name in soup(tab.panel).get_text()


def test_the_board_shows_the_actor_and_is_the_list_of_targets():
    tab = duel().play(location="legs", defence="none", die_attack=16)
    assert tab.text("[aria-current] .sk-bars") == "HP 31/45Energy 10/10"  # 17 damage less 3
    assert tab.text("[aria-current] .sk-badge") == "grounded"
    assert tab.play(kind="pass").text("li:has([name=target][checked]) .sk-name b") == "Bran"
    assert len(soup(tab.panel).select("[name=target]")) == 1


def test_a_crowd_s_target_is_picked_on_the_board_too():
    tab = duel().press("screen", "join").fill(new_sheet=3, new_count=9).press("join")
    assert tab.fill(target=10).text(".sk-aim") == "→ Loup 9"
    assert tab.play(defence="none", die_attack=1).record.last.target == "Loup 9"


def test_one_undo_takes_back_all_that_one_tap_did():
    tab = duel().press("screen", "join").fill(new_sheet=3, new_count=5).press("join")
    tab.reload()
    assert len(order(tab)) == 7
    assert order(tab.press("undo")) == ["Aude", "Bran"]

    edit(tab, "Bran", health=20, energy=4, healing=5)
    assert (tab.fight["Bran"].health, tab.fight["Bran"].energy) == (25, 4)
    tab.press("undo")
    assert (tab.fight["Bran"].health, tab.fight["Bran"].energy) == (45, 10)


def test_a_knock_out_healed_in_the_same_tap_announces_no_victory():
    tab = edit(Tab("arena").press("sample"), "Ogre", health=0, healing=5)
    assert tab.fight["Ogre"].health == 5
    assert "victory" not in [step.kind for step in tab.record.last.steps]
