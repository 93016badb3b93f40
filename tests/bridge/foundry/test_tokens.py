"""Unlinked tokens and their base actors, and the marker of the defeated."""

import pytest

from tests.bridge.foundry.samples import investigator, marine, vampire

HP, LETHAL = "system.attribs.hp.value", "system.health.damage.lethal"


def names(table):
    return [card["name"] for card in table.show()["characters"]]


def everything(table):
    card = table.show()["characters"][0]
    return card["facts"], card["due"]


class TestAPlayersUnlinkedToken:
    @pytest.fixture
    def table(self, sit_down):
        table = sit_down("worldofdarkness", "vampire")
        table.pat = table.add(vampire("Pat"))
        table.token = table.add(vampire("Pat"), token_of=table.pat, link=False)
        return table

    def test_it_is_pointed_out_and_tied_to_its_actor_with_its_wounds(self, table):
        gm = table.gm
        gm.edit(table.token, {LETHAL: 2})
        assert "did not take that edit" in gm.notices
        assert "own copy of the sheet" in gm.text("#sheet")
        gm.click("Tokens not in sync: Pat", "#players")
        gm.reply()
        gm.reply({"Foundry:": True})
        assert (names(table), table.stored(table.pat, LETHAL)) == (["Pat"], 2)
        assert table.stored(table.token, "token.actorLink") is True
        assert table.stored(table.pat, "prototypeToken.actorLink") is True
        assert gm.text("#players .convalesce-concern") == ""

    @pytest.mark.slow
    def test_our_buttons_ask_and_closing_either_dialog_changes_nothing(self, table):
        gm = table.gm
        gm.edit(table.token, {LETHAL: 2})
        gm.do("selectTokens([actor(args[0])])", table.token)
        for presses in ["×"], ["Confirm", "×"]:
            gm.click("Damage", "#hud")
            for press in presses:
                gm.reply(press=press)
            assert (gm.dialogs.count(), names(table), table.facts("Pat", "lethal")) == (
                0,
                ["Pat"],
                0,
            )
            assert "actorLink" not in table.stored(table.token, "token")
        gm.click("Damage", "#hud")
        gm.reply()
        gm.reply({"Convalesce: 0": True})
        gm.reply({"Amount": 1, "Type of damage": "lethal"})
        assert (names(table), table.facts("Pat", "lethal")) == (["Pat"], 1)

    @pytest.mark.slow
    def test_its_player_is_told_and_it_may_be_someone_else(self, table):
        alice = table.join("alice")
        alice.do("openSheet(actor(args[0]))", table.token)
        alice.click("not in sync", "#sheet")
        assert "Ask the GM" in alice.notices
        table.gm.click("not in sync", "#sheet")
        table.gm.reply({"Someone else": True})
        assert (names(table), table.gm.text(".convalesce-concern")) == (["Pat", "Pat 2"], "")


@pytest.mark.slow
class TestABaseActor:
    @pytest.fixture
    def table(self, sit_down):
        table, goon = sit_down("CoC7", "cthulhu"), investigator("Goon", kind="npc")
        table.base = table.add(goon, owner=None, link=False)
        table.token = table.add(goon, owner=None, token_of=table.base)
        return table

    def test_an_edit_of_it_corrects_its_tokens_even_while_the_tab_is_closed(self, table):
        table.gm.edit(table.base, {HP: 9})
        other = table.join("gm2", paired=False)
        table.leave("gm")
        other.edit(table.base, {HP: 3})
        table.join("gm")
        assert (table.facts("Goon", "health"), table.log("damage")) == (3, [])
        other.edit(table.token, {HP: 2})
        assert len(table.log("damage")) == 1

    def test_its_own_wounds_do_not_reach_its_tokens(self, table):
        table.gm.do("openSheet(actor(args[0]))", table.base)
        table.gm.click("Link to Convalesce")
        table.run("damage", characters=["Goon 2"], amount=3)
        assert [table.stored(uuid, HP) for uuid in (table.base, table.token)] == [9, 12]
        assert (table.facts("Goon", "health"), len(table.log("damage"))) == (12, 1)

    def test_connecting_builds_no_token_of_another_scene_but_those_once_linked(self, table):
        goon = investigator("Goon", kind="npc")
        stale, *_ = (
            table.add(goon, owner=None, token_of=table.base, scene="crypt", link=link)
            for link in (True, False, False)
        )
        table.leave("gm")
        table.call(
            "foundry.claim",
            tab="t",
            world=table.world("settings")["convalesce.world"],
            system="CoC7",
        )
        table.call("foundry.unlink", uuid=stale)
        table.stop_server()
        table.start_server()
        table.world("built.clear()")
        table.join("gm")
        built = table.world("built.values().toArray()")
        assert [uuid for uuid in built if "crypt" in uuid] == [table.stored(stale, "token.uuid")]
        assert table.stored(stale, "flags.convalesce.card") == "null"


@pytest.mark.slow
def test_a_chat_signal_explains_only_the_edit_of_its_own_token(sit_down):
    table, beast = sit_down("mosh", "mothership"), marine("Beast", health=8)
    base = table.add(beast, owner=None, link=False)
    first, second = (table.add(beast, owner=None, token_of=base) for _ in range(2))
    table.gm.do(
        "await Promise.all(args.map(([uuid, amount]) => game.system.hurt(actor(uuid), amount)))",
        [first, 9],
        [second, 5],
    )
    assert [text[:14] for text in table.log("damage")] == ["Takes 9 damage", "Takes 5 damage"]


class TestMarkDefeated:
    def mark(self, table, uuid, defeated):
        table.gm.do("await markDefeated(...args)", uuid, defeated)

    @pytest.mark.parametrize(
        ("meaning", "expected"),
        [
            pytest.param("Only out", [False, False], marks=pytest.mark.slow),
            ("In torpor", [True, False]),
            pytest.param("Final Death", [False, True], marks=pytest.mark.slow),
        ],
    )
    def test_a_vampire_is_asked_about_and_unmarking_restores(self, sit_down, meaning, expected):
        table = sit_down("worldofdarkness", "vampire")
        vic = table.add(vampire(lethal=7))
        before = everything(table)
        self.mark(table, vic, True)
        table.gm.reply(press="×")
        assert (everything(table), table.statuses(vic).count("dead")) == (before, 1)
        table.gm.click("Vic is not in sync", "#players")
        table.gm.reply({meaning: True})
        table.leave("gm")
        table.gm = table.join("gm")
        assert (table.facts("Vic", "torpor", "dead"), table.statuses(vic).count("dead")) == (
            expected,
            1,
        )
        self.mark(table, vic, False)
        assert (everything(table), table.gm.dialogs.count()) == (before, 0)

    @pytest.mark.slow
    @pytest.mark.parametrize(
        ("system", "preset", "sheet", "blow"),
        [("CoC7", "cthulhu7", investigator(hp=7), 7), ("mosh", "mothership1", marine(wounds=2), 4)],
    )
    def test_anyone_else_dies_and_unmarking_restores(self, sit_down, system, preset, sheet, blow):
        table = sit_down(system, preset)
        ana = table.add(sheet)
        table.run("damage", characters=["Ana"], amount=blow)
        table.run("effect", characters=["Ana"], text="Dazed", **{"for": "1h"})
        before = everything(table)
        self.mark(table, ana, True)
        assert table.facts("Ana", "dead") is True
        self.mark(table, ana, False)
        assert everything(table) == before

    @pytest.mark.slow
    def test_an_undo_here_gives_the_combatant_its_turns_back(self, sit_down):
        table = sit_down("mosh", "mothership")
        ana = table.add(marine())
        table.gm.do("await setCombatants(args); await setTurn(1, 0)", [ana, None], ["x", 9])
        table.gm.do("await setTurn(1, 1)")
        self.mark(table, ana, True)
        table.run("undo")
        assert (table.statuses(ana), table.world("defeated")) == ([], [])
