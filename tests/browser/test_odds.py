from playwright.sync_api import expect


def test_odds_follow_the_form_and_price_each_choice(player):
    player.open("#foglands.skill?die=8&attribute=3&dl=9")
    chance = player.page.locator("[data-chance]")
    expect(chance).to_have_text("63%")
    expect(player.control("d4", "FOG boost")).to_have_text("d4 +1")
    player.tap("d4", within="FOG boost")
    player.sees("+11% to succeed · ≈2.5 Fog")
    player.tap("None", within="FOG boost")
    player.tap("Increase DL")
    expect(chance).to_have_text("49%")
    player.type("DL", 15)
    player.tap("Add a target")
    player.type("DL 2", 3)
    expect(chance).to_have_text(["0%", "100%"])
    player.sees("Impossible: even the highest total, 15")
    player.open("#pathways.challenge?skill=6&rating=hard")
    expect(chance).to_have_text("50%")
    player.tap("Advantage")
    expect(chance).to_have_text("75%")


def test_a_column_of_the_chart_picks_its_target(player):
    player.open("#pathways.attack?base=3&dodge=2&stance=dodging&dodging=1")
    player.odds_chart()
    expect(player.page.get_by_role("row").filter(has_text="50%").last).to_contain_text("Prevented")
    player.tap("Defense 6 50%")
    player.tap("Back to the roll", role="link")
    expect(player.field("Defense")).to_have_value("6")
    expect(player.page.locator("[data-chance]")).to_have_text("50%")


def test_any_dice_load_icepool_on_first_use_and_refuse_costly_odds(new_player):
    player = new_player()
    asked = []
    player.page.on("request", lambda request: asked.append(request.url.rpartition("/")[2]))
    player.open().choose_game("Any dice")
    assert "icepool.pack" not in asked and asked.count("pyodide.asm.wasm") == 1
    downloads = [name for name in asked if not name.startswith("icon")]
    assert len(downloads) == len(set(downloads))
    player.tap("Add d6", "Add d6", "+1")
    expect(player.field("Notation")).to_have_value("2d6+1")
    player.sees("Totals run from 3 to 13, and average 8.")
    player.odds_chart()
    expect(player.page.get_by_role("row", name="8 16.7% 58.3%")).to_be_visible()
    player.open("#dice?notation=100d1000")
    player.sees("would take too long")
    player.roll()
    assert len(player.dice()) == 100


def test_how_this_works_marks_the_result_and_our_readings(player):
    player.open("#foglands.skill?die=12&dl=11").roll(9, 10)
    player.tap("How this works")
    expect(player.page.locator("tr[aria-current]")).to_contain_text("Failure but…")
    player.sees("Our reading")
    expect(player.control("Read the rules: Foglands", role="link")).to_have_attribute(
        "href", "https://app.kanka.io/w/foglands"
    )
