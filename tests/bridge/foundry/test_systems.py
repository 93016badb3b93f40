"""Each game system's sheet, both ways, with nothing happening twice."""

import pytest

from tests.bridge.foundry.samples import HOUSE_PATHS, house_hero, investigator, marine, vampire

HP = "system.attribs.hp.value"
WOUND_FLAG = "system.conditions.criticalWounds.value"
DAMAGE = "system.health.damage"


def con_cards(table):
    return sum(message["content"] == "CON check" for message in table.world("messages"))


class TestCthulhu:
    @pytest.fixture
    def table(self, sit_down):
        return sit_down("CoC7", "cthulhu")

    def test_a_blow_there_is_one_blow_one_wound_one_card_and_no_roll_of_ours(self, table):
        ana = table.add(investigator())
        table.gm.system("dealDamage", ana, 7)
        assert table.facts("Ana", "health", "major_wounds", "unconscious") == [5, 1, False]
        assert (len(table.log("damage")), len(table.log("wound")), table.log("roll")) == (1, 1, [])
        assert con_cards(table) == 1
        assert table.statuses(ana) == ["criticalWounds", "prone"]

    def test_its_flags_decide_when_the_drop_understates_the_blow(self, table):
        ana = table.add(investigator(hp=2))
        table.gm.system("dealDamage", ana, 8)
        assert table.facts("Ana", "health", "major_wounds", "dying") == [0, 1, True]
        bo = table.add(investigator("Bo", hp=2))
        table.gm.system("dealDamage", bo, 12)
        assert table.facts("Bo", "dead") is True

    def test_its_failed_con_card_is_adopted(self, table):
        ana = table.add(investigator())
        table.gm.system("dealDamage", ana, 6)
        table.gm.do("await actor(args[0]).toggleStatusEffect('unconscious', {active: true})", ana)
        assert table.facts("Ana", "unconscious") is True

    def test_a_blow_here_sets_flags_and_icons_with_no_card_and_no_echo(self, table):
        ana = table.add(investigator())
        revision = table.run("damage", characters=["Ana"], amount=7, dice=[99])["revision"]
        assert (table.stored(ana, HP), table.stored(ana, WOUND_FLAG)) == (5, True)
        assert table.statuses(ana) == ["convalesce-wound", "unconscious"]
        assert (con_cards(table), table.show()["revision"]) == (0, revision)

    def test_an_undo_goes_out_as_a_correction_and_can_be_redone(self, table):
        ana = table.add(investigator())
        table.gm.system("dealDamage", ana, 7)
        table.run("undo")
        assert (table.stored(ana, HP), table.stored(ana, WOUND_FLAG)) == (12, False)
        assert (table.statuses(ana), table.log("healing")) == (["prone"], [])
        table.run("redo")
        assert (table.stored(ana, HP), con_cards(table)) == (5, 1)

    def test_what_death_clears_there_comes_back_with_an_undo(self, table):
        ana = table.add(investigator(hp=5, flags=["criticalWounds"]))
        revision = table.run("damage", characters=["Ana"], amount=12)["revision"]
        assert (table.statuses(ana), table.show()["revision"]) == (["dead"], revision)
        table.run("undo")
        assert (table.stored(ana, WOUND_FLAG), table.statuses(ana)) == (True, ["convalesce-wound"])

    def test_the_rest_tool_and_midnight_heal_one_point_between_them(self, table):
        ana = table.add(investigator(hp=8))
        table.gm.system("restTool", ana)
        assert "is taken back" in table.gm.text("#chat")
        table.run("advance", duration="1d")
        assert (table.stored(ana, HP), table.facts("Ana", "health")) == (9, 9)

    def test_the_rest_tool_heals_where_our_daily_point_is_off(self, table):
        ana = table.add(investigator(hp=8))
        table.run("plugins", action="disable", plugin="minor_wounds")
        table.gm.system("restTool", ana)
        assert (table.stored(ana, HP), table.facts("Ana", "health")) == (9, 9)

    def test_a_lower_con_is_no_blow(self, table):
        ana = table.add(investigator())
        table.gm.edit(ana, {"system.characteristics.con.value": 40})
        assert table.facts("Ana", "health", "max_health", "physique") == [10, 10, 40]
        assert table.log("damage") == []


class TestMothership:
    @pytest.fixture
    def table(self, sit_down):
        return sit_down("mosh", "mothership")

    def test_a_refilled_bar_is_a_blow_whose_wound_its_table_counts(self, table):
        ana = table.add(marine(health=3))
        table.gm.system("hurt", ana, 5)
        assert table.facts("Ana", "health", "major_wounds") == [8, 0]
        table.gm.system("rollWoundTable", ana)
        assert table.facts("Ana", "health", "major_wounds") == [8, 1]
        assert (table.log("damage")[0][:14], table.log("healing")) == ("Takes 5 damage", [])

    @pytest.mark.parametrize(("choice", "tag"), [("Healing", "healing"), ("A blow of 5", "damage")])
    def test_a_rise_that_could_be_either_is_put_to_the_gm(self, table, choice, tag):
        ana = table.add(marine(health=3))
        table.gm.system("hurt", ana, 5, {"chat": False})
        assert table.facts("Ana", "health") == 3
        table.gm.reply({choice: True})
        assert (table.facts("Ana", "health"), len(table.log(tag))) == (8, 1)

    def test_a_wound_that_we_counted_is_not_counted_again_by_its_table(self, table):
        ana = table.add(marine(health=3))
        table.run("damage", characters=["Ana"], amount=5)
        table.gm.system("rollWoundTable", ana)
        assert (table.stored(ana, "system.hits.value"), table.facts("Ana", "major_wounds")) == (
            1,
            1,
        )
        table.gm.system("rollWoundTable", ana)
        assert table.facts("Ana", "major_wounds") == 2

    def test_health_typed_down_to_0_is_our_wound(self, table):
        ana = table.add(marine(health=3))
        table.gm.edit(ana, {"system.health.value": 0})
        table.gm.system("rollWoundTable", ana)
        assert table.facts("Ana", "health", "major_wounds") == [10, 1]
        assert table.stored(ana, "system.hits.value") == 1

    def test_stress_and_conditions_go_both_ways_once(self, table):
        ana = table.add(marine(conditions=["Bleeding"]))
        table.gm.edit(ana, {"system.other.stress.value": 3})
        table.run("afflict", character="Ana", condition="Fièvre")
        table.run("advance", duration="1w", dice=[5, 98])
        assert [item["name"] for item in table.stored(ana, "items")] == ["Fièvre"]
        assert table.stored(ana, "system.other.stress.value") == table.facts("Ana", "stress") == 8
        table.gm.do(
            "const ana = actor(args[0]);"
            "await ana.deleteEmbeddedDocuments('Item', [ana.items[0].id]);"
            "await ana.createEmbeddedDocuments('Item', [{name: 'Phobia', type: 'condition'}])",
            ana,
        )
        assert table.facts("Ana", "conditions") == ["Phobia"]

    def test_an_impossible_value_is_put_right_with_the_reason(self, table):
        ana = table.add(marine())
        table.gm.edit(ana, {"system.other.stress.value": 99, "system.health.value": 7})
        assert table.stored(ana, "system.other.stress.value") == 2
        assert table.facts("Ana", "health") == 7
        assert "from 2 to 20" in table.gm.text("#chat")


def test_the_mothership_fork_counts_its_own_wound_and_needs_no_question(sit_down):
    table = sit_down("mothershiprpg", "mothership")
    ana = table.add(marine(health=3))
    table.gm.edit(ana, {"system.health.value": 8, "system.hits.value": 1})
    table.gm.edit(ana, {"system.health.value": 9})
    assert table.facts("Ana", "health", "major_wounds") == [9, 1]
    assert table.log("healing") == ["+1 Health."]


class TestWorldOfDarkness:
    @pytest.fixture
    def table(self, sit_down):
        return sit_down("worldofdarkness", "vampire")

    def test_quick_clicks_settle_into_one_blow(self, table):
        vic = table.add(vampire())
        table.gm.do(
            "world.settings['convalesce.settle'] = 60_000;"
            "for (const damage of args[1]) await game.system.mark(actor(args[0]), damage)",
            vic,
            [
                {"bashing": 1},
                {"bashing": 0, "lethal": 1},
                {"bashing": 1},
                {"bashing": 0, "lethal": 2},
            ],
        )
        table.gm.do("world.settings['convalesce.settle'] = 40; hurry()")
        assert table.log("damage") == ["Takes 2 levels of lethal damage: Hurt."]

    def test_bashing_marked_on_the_sheet_is_not_halved_again(self, table):
        vic = table.add(vampire())
        table.gm.system("mark", vic, {"bashing": 3})
        assert (table.facts("Vic", "bashing"), table.stored(vic, f"{DAMAGE}.bashing")) == (3, 3)

    def test_the_rewrites_of_every_owning_tab_are_no_echo(self, table):
        table.join("alice")
        vic = table.add(vampire())
        revision = table.run("damage", characters=["Vic"], amount=3)["revision"]
        assert table.stored(vic, f"{DAMAGE}.woundlevel") == "level 3"
        assert (table.show()["revision"], table.statuses(vic)) == (revision, ["convalesce-wound"])

    @pytest.mark.parametrize(("left_over", "torpor"), [(0, False), (2, True)])
    def test_a_blow_that_fills_the_track_asks_what_was_dropped(self, table, left_over, torpor):
        vic = table.add(vampire(lethal=5))
        table.gm.system("mark", vic, {"lethal": 7})
        table.gm.reply({"Amount": left_over})
        assert table.facts("Vic", "lethal", "torpor") == [7, torpor]
        assert ("convalesce-torpor" in table.statuses(vic)) is torpor
        assert ("The end of torpor" in table.gm.text("#sheet")) is torpor

    def test_that_question_goes_away_with_a_wrong_click(self, table):
        vic = table.add(vampire(lethal=5))
        table.gm.system("mark", vic, {"lethal": 7})
        table.gm.system("mark", vic, {"lethal": 6})
        assert (table.gm.dialogs.count(), table.facts("Vic", "lethal")) == (0, 6)

    def test_pools_that_are_items_go_both_ways(self, table):
        vic = table.add(vampire(layout="PC", lethal=2))
        table.gm.do(
            "await actor(args[0]).items.get('bloodpool').update({'system.temporary': 5})", vic
        )
        table.run("mend", character="Vic", amount=1)
        table.run("set", characters=["Vic"], willpower=1)
        pools = {
            item["name"]: item["system"].get("temporary") for item in table.stored(vic, "items")
        }
        assert (pools["bloodpool"], pools["willpower"]) == (4, 1)
        assert table.stored(vic, f"{DAMAGE}.lethal") == 1

    def test_final_death_marks_the_token(self, table):
        vic = table.add(vampire())
        table.run("damage", characters=["Vic"], amount=8, type="aggravated")
        assert table.statuses(vic) == ["dead"]


def test_another_system_is_mapped_with_a_preview_then_syncs(sit_down):
    table = sit_down("maison", "d100")
    gm, ana = table.gm, table.add(house_hero())
    assert "No adapter reads this game system (maison)" in gm.notices
    gm.click("connected")
    gm.reply(press="Map the sheet's fields")
    gm.reply()
    gm.reply({"Maximum Health": HOUSE_PATHS["max_health"]}, press=None)
    assert "Map either health or damage_taken" in gm.text("output")
    for fact, path in HOUSE_PATHS.items():
        gm.dialogs.locator(f"[name={fact}]").select_option(path)
    table.settle()
    assert "Physique45" in gm.text("output")
    assert table.show()["characters"] == []
    gm.reply(press="Save")
    gm.click("Link to Convalesce")
    gm.edit(ana, {"system.props.pv": "6"})
    assert table.facts("Ana", "health", "major_wounds") == [6, 1]
    table.run("heal", characters=["Ana"], amount=2)
    assert table.stored(ana, "system.props.pv") == "8"
