"""What the rules ask of the table, in Foundry's dialogs."""

import pytest

from tests.bridge.foundry.samples import investigator

HOUSE_RULES = '''
"""Asks for a choice, a number and dice, and lets a sheet's blow wait for a die."""

from convalesce import Character, Dice, arg, command, hookimpl


@command("camp", example="camp")
class Camp:
    """Ask the GM."""

    def run(self, table):
        weather = table.choose("Weather", {"fair": "Fair", "foul": "Foul"}, default="foul")
        watches = table.choose_number("Watches", minimum=1, maximum=4, default=2)
        table.log(f"{weather} {watches}", tag="told")


@command("brace", example="brace Ana", players=True)
class Brace:
    """Ask a player."""

    character: Character = arg("Character")

    def run(self, table):
        side = self.character.choose("Side", {"left": "Left", "right": "Right"}, default="left")
        rolls = [self.character.roll(dice, "Footing").total for dice in ("1d10", "1d100")]
        self.character.log(f"{side} {rolls}", tag="told")


@hookimpl
def adjust_blow(character, blow):
    character.roll(Dice(1, 6), "Luck")
'''


@pytest.fixture
def table(sit_down, tmp_path, monkeypatch):
    monkeypatch.setenv("CONVALESCE_CONFIG", str(tmp_path / "config"))
    (folder := tmp_path / "config" / "plugins").mkdir(parents=True)
    (folder / "house.py").write_text(HOUSE_RULES, encoding="utf-8")
    table = sit_down("CoC7", "cthulhu")
    table.run("plugins", action="enable", plugin="house")
    table.ana = table.add(investigator())
    table.run("set", characters=["Ana"], rolls="table")
    return table


def test_the_gm_answers_the_tables_questions_and_a_player_their_own(table):
    gm, alice = table.gm, table.join("alice")
    table.run("camp")
    assert (gm.dialogs.get_by_label("Foul").is_checked(), alice.dialogs.count()) == (True, 0)
    gm.reply({"Fair": True}, press="Answer")
    gm.reply({"Number": ""}, press="Answer")
    assert "from 1 to 4" in gm.notices
    gm.reply(press="×")
    gm.click("connected")
    gm.reply(press="Answer the open questions")
    gm.reply({"Number": 3}, press="Answer")

    table.run("brace", character="Ana")
    alice.reply(press="Withdraw")
    assert table.show()["questions"] == []
    table.run("brace", character="Ana")
    alice.reply({"Right": True}, press="Answer")
    alice.reply({"Die 1": 0}, press="Answer")
    # The GM could still take it back, but not a player who has seen a die.
    assert "Withdraw" not in alice.text("dialog")
    alice.reply({"Die 1": "00"}, press="Answer")
    assert table.log("told") == ["fair 3", "right [10, 100] (1d10: 10; 1d100: 100)"]


def test_options_that_an_adapter_overrode_hold_after_a_question_and_a_restart(table):
    """Under the campaign's own options, half of 12 would be a wound, and call for a roll."""
    table.gm.edit(table.ana, {"system.attribs.hp.value": 5})
    assert (table.facts("Ana", "health"), "Luck" in table.gm.text("dialog")) == (12, True)
    table.stop_server()
    table.start_server()
    table.sever(False)
    table.gm.reply({"Die 1": 4}, press="Answer")
    assert table.facts("Ana", "health", "major_wounds") == [5, 0]
    assert table.stored(table.ana, "system.attribs.hp.value") == 5
    assert table.show()["questions"] == []
