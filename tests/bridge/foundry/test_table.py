"""Links, chat, buttons, and what players may do."""

import json

import pytest

from tests.bridge.foundry.samples import investigator, vampire

HP = "system.attribs.hp.value"


@pytest.fixture
def table(sit_down):
    return sit_down("CoC7", "cthulhu")


@pytest.fixture
def coterie(sit_down):
    return sit_down("worldofdarkness", "vampire")


def names(table):
    return [card["name"] for card in table.show()["characters"]]


def select(tab, *uuids):
    tab.do("selectTokens(args.map(actor))", *uuids)


def test_unlinked_tokens_are_numbered_hurt_apart_and_shelved_when_deleted(table):
    goon = investigator("Goon", kind="npc")
    base = table.add(goon, owner=None, link=False)
    first, second = (table.add(goon, owner=None, token_of=base) for _ in range(2))
    table.gm.system("dealDamage", second, 3)
    assert [table.facts(name, "health", "npc") for name in ("Goon", "Goon 2")] == [
        [12, True],
        [9, True],
    ]
    deleted = table.world("actors")[first]
    table.gm.do("await actor(args[0]).delete()", first)
    assert [table.facts(name, "shelved") for name in names(table)] == [True, False]
    table.gm.do("await Actor.create(args[0])", deleted)
    assert table.facts("Goon", "shelved") is False


def test_an_actor_takes_its_namesake_and_the_gm_settles_the_differences(table):
    table.run("add", name="ana", health=12, physique=60)
    table.run("damage", characters=["ana"], amount=2)
    ana = table.add(investigator())
    table.gm.reply({"Convalesce: 10": True})
    assert (names(table), table.stored(ana, HP)) == (["ana"], 10)


@pytest.mark.slow
def test_an_imported_actor_links_to_its_character_under_any_name(table, terminal):
    exported = {**investigator(), "_id": "a1"}
    (terminal.folder / "ana.json").write_text(json.dumps(exported))
    terminal.run("import", "ana.json")
    table.run("rename", character="Ana", name="Anaïs")
    table.gm.system("dealDamage", table.add(exported), 2)
    assert (names(table), table.facts("Anaïs", "health")) == (["Anaïs"], 10)


def test_a_character_follows_its_actor_until_it_is_unlinked(table):
    ana = table.add(investigator(), link=False)
    table.gm.click("connected")
    table.gm.reply(press="Link the players' actors")
    table.gm.edit(ana, {"name": "Anaïs", "owners": []})
    assert table.facts("Anaïs", "npc") is True
    table.gm.frame.locator("summary").click()
    table.gm.click("Unlink")
    table.gm.system("dealDamage", ana, 3)
    assert table.facts("Anaïs", "health") == 12
    assert "Link to Convalesce" in table.gm.text("#sheet")


@pytest.mark.slow
def test_importing_a_whole_campaign_drops_the_links_and_posts_no_old_log(table, terminal):
    ana = table.add(investigator())
    table.run("damage", characters=["Ana"], amount=1)
    terminal.run("export", "saved.json")
    terminal.run("import", "saved.json", "--overwrite")
    table.run("damage", characters=["Ana"], amount=2)
    assert (table.stored(ana, HP), table.gm.text("#chat").count("Takes 1")) == (11, 1)
    assert "Link to Convalesce" in table.gm.text("#sheet")


def test_cards_show_the_dice_and_an_npcs_reach_only_gms(table):
    alice = table.join("alice")
    table.add(investigator())
    goon = table.add(investigator("Goon", kind="npc"), owner=None)
    table.run("damage", characters=["Ana", "Goon"], amount=6, dice=[41, 42])
    assert "Roll to stay conscious" in alice.text("#chat")
    assert "41" in alice.text("#chat")
    assert "Goon" not in alice.text("#chat")
    assert "42" in table.gm.text("#chat")
    assert "1 major wound" in table.gm.text("#sheet")
    assert json.loads(table.stored(goon, "flags.convalesce.card")).keys() == {"uuid", "stamp"}


def test_names_and_notes_stay_text(table):
    name = "<b>Ana</b> [[1d6]] @UUID[Actor.x] https://example.org"
    table.add(investigator(name))
    table.run("set", characters=["c1"], unnamed_injuries=1)
    table.run("injury", character="c1", text="<img src=x> &amp;")
    for place in "#chat", "#sheet":
        assert name in table.gm.text(place)
        assert "<img src=x> &amp;" in table.gm.text(place)
    assert table.gm.frame.locator("a, b, img").count() == 0


def test_the_panel_shows_what_the_sheet_lacks_and_sets_care_orders(table):
    ana = table.add(investigator(hp=5, flags=["criticalWounds"]))
    table.gm.frame.locator("summary").click()
    table.gm.click("Care orders")
    table.gm.reply({"Medical care": True})
    alice, bob = table.join("alice"), table.join("bob")
    for player in alice, bob:
        player.do("openSheet(actor(args[0]), {older: true})", ana)
    assert "Medical careyes" in alice.text("#sheet")
    assert "day 8" in alice.text("#sheet")
    assert (alice.text("#sheet button"), bob.text("#sheet")) == ("Check Medicine", "")


@pytest.mark.slow
def test_a_care_order_is_withdrawn_by_emptying_its_field(coterie):
    gm, label = coterie.gm, "Mend each night, keeping this much blood"
    coterie.add(vampire())
    gm.frame.locator("summary").click()
    for typed, shown in (0, "0"), ("", "no"):
        gm.click("Care orders")
        gm.reply({label: typed})
        assert label + shown in gm.text("#sheet")
    gm.click("Care orders")
    gm.reply()
    assert (gm.dialogs.count(), gm.notices) == (0, "")


@pytest.mark.slow
def test_a_panel_that_someone_wrote_over_is_put_back(table):
    ana = table.add(investigator())
    card = table.stored(ana, "flags.convalesce.card")
    table.gm.edit(ana, {"flags.convalesce.card": "{"})
    assert table.stored(ana, "flags.convalesce.card") == card


def test_token_buttons_damage_mend_feed_and_undo(coterie):
    gm, vic = coterie.gm, coterie.add(vampire(), link=False)
    select(gm, vic)
    gm.click("Damage", "#hud")
    gm.reply({"Amount": "lots"})
    assert "lots" in gm.notices
    gm.reply({"Amount": "2+2", "Type of damage": "lethal", "Soak successes": 1})
    assert coterie.stored(vic, "system.health.damage.lethal") == 3
    select(gm, vic)
    gm.click("Mend", "#hud")
    gm.reply({"Levels": 2})
    gm.click("Feed", "#hud")
    gm.reply({"Blood points": 5})
    assert coterie.stored(vic, "system.advantages.bloodpool.temporary") == 11
    gm.click("Undo", "#hud")
    assert coterie.facts("Vic", "lethal", "blood") == [1, 6]


def test_a_saved_effect_is_one_click_for_all_the_selected(table):
    table.run("entries", changes={"effects": {"Venom": {"modifier": -10}}})
    select(table.gm, table.add(investigator()), table.add(investigator("Bo")))
    table.gm.click("Venom", "#hud")
    assert [table.facts(name, "effects") for name in ("Ana", "Bo")] == [["Venom"], ["Venom"]]


@pytest.mark.slow
def test_one_rest_for_all_the_selected_moves_the_clock_once(table):
    select(table.gm, table.add(investigator()), table.add(investigator("Bo")))
    table.gm.click("Rest", "#hud")
    table.gm.reply()
    assert (table.world("time"), table.show()["undo"]) == (8 * 3600, "rest Ana, Bo 8h")


def test_a_chat_roll_is_applied_as_damage(table):
    alice, ana = table.join("alice"), table.add(investigator())
    alice.do("await ChatMessage.create({content: '4', rolls: [{total: 4}]})")
    table.gm.click("Apply 4 as damage")
    assert "Target or select" in table.gm.notices
    select(table.gm, ana)
    table.gm.click("Apply 4 as damage")
    table.gm.reply()
    assert (table.stored(ana, HP), alice.text("#chat button")) == (8, "")


def test_the_owner_is_asked_for_a_roll_and_the_gm_when_they_are_away(table):
    ana, bob = table.add(investigator()), table.join("bob")
    table.gm.frame.locator("summary").click()
    table.gm.click("Ask the player for rolls")
    table.run("damage", characters=["Ana"], amount=6)
    assert "Roll to stay conscious" in table.gm.text("dialog")
    alice = table.join("alice")
    assert [tab.dialogs.count() for tab in (table.gm, alice, bob)] == [0, 1, 0]
    alice.reply({"Die 1": 400}, press="Answer")
    assert "400" in alice.notices
    alice.reply(press="×")
    alice.do("openSheet(actor(args[0]))", ana)
    alice.click("Roll: ")
    alice.reply({"Die 1": 95}, press="Answer")
    assert (table.facts("Ana", "unconscious"), alice.dialogs.count()) == (True, 0)


def test_a_player_acts_through_foundry_with_no_link(coterie):
    alice, vic = coterie.join("alice"), coterie.add(vampire(lethal=2))
    select(alice, vic)
    assert alice.frame.locator("#hud button").count() == 1
    alice.click("Mend", "#hud")
    alice.reply({"Levels": 1})
    assert coterie.facts("Vic", "lethal", "blood") == [1, 7]
    assert coterie.server.gm_token not in str(alice.do("return [heard, local, world.settings]"))
    coterie.sever()
    alice.click("Mend", "#hud")
    alice.do("hurry()")
    assert "No GM is connected" in alice.notices


@pytest.mark.slow
@pytest.mark.parametrize(
    ("asked", "refusal"),
    [
        ({"uuids": ["Actor.a1"], "command": "mend"}, "You do not own"),
        (
            {"uuids": [], "command": "mend", "args": {"character": "Vic", "amount": 1}},
            "not one of your",
        ),
        ({"uuids": ["Actor.a2"], "command": "heal"}, "Only the GM"),
        ({"uuids": [], "command": "undo", "args": {}}, "Only the GM"),
        ({"uuids": ["Actor.a2"], "type": "unlink"}, "Only a GM"),
    ],
)
def test_a_player_can_do_no_more_than_the_rules_open_to_their_own(coterie, asked, refusal):
    bob = coterie.join("bob")
    coterie.add(vampire(lethal=2))
    coterie.add(vampire("Bea", lethal=2), owner="bob")
    before = coterie.show()["revision"]
    request = {"type": "act", "args": {"amount": 1}, "user": "gm"} | asked
    bob.do(
        "game.socket.emit('module.convalesce', args[0])",
        {"id": "x", "request": request, "recipients": ["gm"]},
    )
    assert refusal in bob.do("return heard.at(-1)")
    assert coterie.show()["revision"] == before


def test_a_french_table(sit_down):
    table = sit_down("CoC7", "cthulhu", "--lang", "fr", language="fr")
    ana = table.add(investigator("Éloïse"))
    table.gm.system("dealDamage", ana, 2)
    assert table.gm.status == "Convalesce\u00a0: connecté"
    assert "Santé 10/12" in table.gm.text("#chat")
    table.gm.do("await game.time.advance(2 * 86400)")
    assert "a avancé de 2 jours" in table.gm.text("dialog")
