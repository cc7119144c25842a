import pytest

import ui.state.storage.store
from tests.screens.visitor import text_of, walk
from ui.controls.taps import Tap, TapGuard
from ui.state.storage.collections import LOG

SKILL = "#foglands.skill?die=8&attribute=3"
ROLLS = [
    ("foglands.skill?die=8&attribute=3&dl=9,12", [9, 5], 12, ["Great Success", "Failure"], "ties"),
    ("foglands.skill?attribute=2&dl=8", [12], 14, ["Success"], "unskilled"),
    ("foglands.skill?die=8&attribute=5", [9, 5], 14, [], "14: Great Success if that beats the DL"),
    ("foglands.attack?die=6&attribute=2&dl=9", [7, 3], 9, ["Hit"], "band 1–4"),
    ("foglands.defense?defense=brace&die=6&bonus=1&dl=8", [7, 5], 8, ["Failure"], "Brace’s effect"),
    ("foglands.leadership?die=10&enemy=9", [9, 9], 9, ["Players first"], "all players get 4 Paces"),
    ("pathways.attack?base=5&range=melee&dodge=5&shield=2&stance=blocking",
     [3], 8, ["Prevented"], "Riposte"),
    ("pathways.prevention?against=spell&bonus=2&potency=6", [4], 6, ["Resisted"], "a tie succeeds"),
    ("pathways.challenge?skill=9&rating=5&edge=disadvantage", [6, 1], 10, ["Epic Fail"], "dropped"),
    ("pathways.death?attempt=7", [6], 6, ["Critical Success"], "but a 6 always succeeds"),
    ("dice?notation=2D20kh+5", [4, 17], 22, [], "with 4 dropped"),
]  # fmt: skip


@pytest.mark.parametrize(("link", "faces", "total", "outcomes", "words"), ROLLS)
async def test_every_kind_of_roll_fills_from_a_link_and_resolves(
    visitor, link, faces, total, outcomes, words
):
    await visitor.open(f"#{link}")
    assert not visitor.hooks("total")
    assert await visitor.roll(*faces) == outcomes
    assert [*visitor.hooks("total"), *visitor.hooks("face")] == list(map(str, [total, *faces]))
    await visitor.details()
    assert words in text_of(next(node for node in walk(visitor.page) if node.tag == "dialog"))


async def test_a_target_named_after_the_roll_judges_the_same_dice(visitor):
    await visitor.open("#foglands.skill?die=8&fog=4")
    await visitor.roll(9, 5, 2)
    await visitor.type("Attribute", 5)
    await visitor.type("DL", 10)
    await visitor.tap("Judge against 10")
    assert (visitor.hooks("outcome"), visitor.hooks("total")) == (["Failure"], ["10"])
    await visitor.go("Log")
    assert "against DL 10" in visitor.text


async def test_a_roll_stays_through_bad_input_other_screens_and_a_reload(visitor):
    await visitor.open(SKILL)
    await visitor.roll(9, 5)
    for text in ("9.", "hard", ""):
        await visitor.type("DL", text)
        assert visitor.hooks("total") == ["12"]
    await visitor.go("Log")
    await visitor.go("Roll")
    await visitor.reload()
    assert visitor.hooks("total") == ["12"]


async def test_the_welcome_is_only_for_someone_who_has_never_rolled_here(visitor):
    await visitor.open(SKILL)
    assert "names the outcome" in visitor.text
    await visitor.roll(9, 5)
    await visitor.open("#pathways.challenge?rating=5")
    assert not visitor.hooks("total") and "names the outcome" not in visitor.text
    await visitor.go("Log")
    await visitor.details()
    await visitor.tap("Delete")
    await visitor.go("Roll")
    await visitor.reload()
    assert "names the outcome" not in visitor.text


async def test_enter_in_the_target_judges_the_roll_that_waits_for_one(visitor):
    await visitor.open(SKILL)
    await visitor.roll(9, 5)
    await visitor.type("DL", 9)
    await visitor.enter("DL")
    assert visitor.hooks("outcome") == ["Great Success"]
    assert len(visitor.app.store.keys(LOG)) == 1


async def test_a_target_is_corrected_on_the_result_and_in_the_log(visitor):
    await visitor.open(f"{SKILL}&dl=4")
    await visitor.roll(9, 5)
    await visitor.details()
    await visitor.type("DL", 14, by_key=True)
    assert visitor.hooks("outcome") == ["Failure"]
    await visitor.open("#log")
    await visitor.details()
    await visitor.type("DL", 11)
    assert visitor.hooks("outcome") == ["Great Success"]


async def test_a_stake_is_spent_once_whatever_the_way_back(visitor):
    await visitor.open(f"{SKILL}&dl=9")
    await visitor.tap("d6", within="FOG boost")
    await visitor.press(
        next(n for n in visitor.controls() if "odds-line" in n.attributes.get("class", ""))
    )
    await visitor.tap("Back to the roll")
    await visitor.roll(9, 5, 3)
    assert visitor.hooks("total") == ["14"]
    await visitor.back()
    await visitor.back()
    await visitor.roll(9, 5)
    assert visitor.hooks("total") == ["12"]


async def test_a_column_picked_in_the_odds_chart_holds_after_back(visitor):
    await visitor.open(f"{SKILL}&dl=9")
    await visitor.press(
        next(n for n in visitor.controls() if "odds-line" in n.attributes.get("class", ""))
    )
    await visitor.tap("DL 6")
    await visitor.back()
    assert visitor.field("DL").attributes["value"] == "6"


async def test_death_prevention_rises_with_no_sheet_and_can_start_again(visitor):
    await visitor.open("#pathways.death")
    for needs in (2, 3, 4):
        assert f"(needs {needs})" in visitor.text
        await visitor.roll(5)
    await visitor.tap("Start again")
    assert "(needs 2)" in visitor.text


async def test_a_rare_field_in_use_stays_while_it_is_emptied(visitor):
    await visitor.open("#pathways.attack?dodge=3&shield=2")
    assert visitor.field("Defense").attributes["placeholder"] == "5"
    await visitor.type("Defender’s Shield", "")
    assert visitor.field("Defender’s Shield").attributes["value"] == ""


async def test_a_repeat_keeps_its_place_among_the_recent_rolls(visitor):
    for notation in ("d4", "d6", "d8"):
        await visitor.open(f"#dice?notation={notation}")
        await visitor.roll()
    keys = [node.key for node in visitor.controls("Recent rolls")]
    await visitor.press(visitor.controls("Recent rolls")[2])
    assert visitor.hooks("sides") == ["4"]
    assert [node.key for node in visitor.controls("Recent rolls")] == keys


async def test_an_impossible_spoken_result_is_queried(visitor):
    await visitor.open("#foglands.skill?dl=9")
    await visitor.tap("Real dice", "A player said")
    await visitor.type("Total", 3)
    await visitor.type("Lower die", 12)
    await visitor.tap("Show the result")
    assert "needs a penalty" in visitor.text and not visitor.hooks("total")


async def test_cancelling_the_share_sheet_is_not_sending_and_copying_is_offered(visitor):
    visitor.device.shares = False
    await visitor.open("#calls")
    await visitor.tap("Send the call")
    assert "Not sent" in visitor.text
    await visitor.tap("Copy")
    assert visitor.device.copied == visitor.device.shared and "Not sent" not in visitor.text


def test_quick_taps_count_only_on_one_repeatable_control():
    def admitted(*taps):
        guard = TapGuard()
        return [guard.admits(Tap(time, (x, 0), name, name == "+")) for time, x, name in taps]

    assert admitted((0, 0, "+"), (90, 2, "+"), (180, 0, "d12")) == [True, True, False]
    assert admitted(*((300 * n, 0, "Roll") for n in range(10))) == [True] + [False] * 9
    assert admitted((0, 0, "Remove"), (90, 0, "+"), (180, 0, "+")) == [True, False, False]
    assert admitted((0, 0, "Roll"), (90, 80, "Share"), (600, 80, "Share")) == [True] * 3


async def test_a_long_night_holds_only_its_latest_rolls_and_the_log_has_all(visitor, monkeypatch):
    monkeypatch.setattr(ui.state.storage.store, "MOST_HELD", 2)
    await visitor.open(SKILL)
    for _ in range(5):
        await visitor.roll()
    assert len(visitor.app.store.keys(LOG)) == 2
    await visitor.go("Log")
    assert len(visitor.hooks("log-entry")) == 5
    await visitor.go("Roll")
    await visitor.roll()
    assert len(visitor.app.store.keys(LOG)) == 2


async def test_the_tray_is_cleared_with_a_change_of_game(visitor):
    await visitor.open("#foglands.skill")
    await visitor.roll(9)
    assert visitor.hooks("total") == ["9"]
    await visitor.tap("Foglands: change game", "Pathways")
    assert not visitor.hooks("total")


async def test_an_unnamed_skill_does_not_block_a_link(visitor):
    await visitor.open("#sheets/foglands")
    await visitor.tap("Try an example")
    await visitor.open("#foglands.skill")
    await visitor.tap("Other…", "Copy link")
    assert "#" in visitor.device.copied[-1] and not visitor.app.notices.toast.error


async def test_an_attack_without_a_sheet_can_be_given_its_damage(visitor):
    await visitor.open("#pathways.attack?base=5&defense=6")
    await visitor.roll(4)
    await visitor.details()
    await visitor.type("Damage on a hit", "7")
    await visitor.tap("Share result")
    assert "Damage: 7" in visitor.shared
