"""The table's state and events, deaths, choices, rollers, targets, healing and stats."""

import pytest

from convalesce import (
    DAY,
    HOUR,
    Character,
    Due,
    Moment,
    Plugin,
    Preset,
    Refused,
    Stat,
    Text,
    arg,
    command,
    component,
    hookimpl,
)
from convalesce.views.viewer import GM, Viewer
from convalesce_bridge.campaign.campaign import Campaign
from convalesce_bridge.forecast import futures
from convalesce_bridge.session.view import reply_of, view_of
from tests.support import built_in, campaign_with, facts, installed_with, plugin

ANA = {"name": "Ana", "health": 20, "physique": 40}
ANAS_PLAYER = Viewer(characters=frozenset({"c1"}))


def with_stats(*members, **stats):
    source = plugin(*members)
    vars(source).update(stats)
    return source


def hearing(hook, heard):
    def hear(table):
        heard.append(hook)

    hear.__name__ = hook
    return hookimpl(hear)


def test_the_table_hears_its_own_events_once(new_game):
    heard = []
    hooks = [
        "on_combat_start",
        "on_table_turn_end",
        "on_combat_end",
        "on_table_day_end",
        "on_table_week_end",
    ]
    game = new_game("d100", local={"spy": plugin(*(hearing(hook, heard) for hook in hooks))})
    game.run("add", **ANA, count=3)
    for _ in range(2):
        game.run("combat", "start")
    game.run("turn")
    game.run("downtime", "1w")
    assert heard == [*hooks[:3], *[hooks[3]] * 7, hooks[4]]


def test_the_table_keeps_state_rolls_for_it_and_has_timers():
    rations = Stat("rations", default=9, on_table=True, public=True)

    @component("storm")
    class Storm:
        ends: Moment

    @hookimpl
    def on_table_day_end(table):
        rations.add(table, -table.roll("1d4", "Rations eaten").total)
        table.put(Storm(ends=table.now + HOUR))

    def clear(table):
        table.drop(Storm)
        table.halt("The storm has passed.")

    @hookimpl
    def next_table_due(table):
        return Due(table[Storm].ends, "The storm ends", clear) if table.has(Storm) else None

    def shown(campaign):
        return view_of(campaign).show(ANAS_PLAYER)["table"]["facts"]["rations"]

    camp = with_stats(Storm, on_table_day_end, next_table_due, rations=rations)
    with campaign_with("none", camp=camp) as campaign:
        receipt = campaign.run("advance", {"duration": "2d", "dice": [3]})
        assert receipt.result == {"time": DAY + HOUR, "remaining": DAY - HOUR, "halted": True}
        assert shown(Campaign(campaign.database, campaign.installed)) == 6
        campaign.run("rations", {"value": 20})
        assert shown(campaign) == 20
        for _ in range(2):
            campaign.run("undo", {})
        assert shown(campaign) == 9


def test_a_component_is_absent_while_the_one_that_it_needs_is():
    @component("horse")
    class Horse:
        pass

    @component("saddle", needs=Horse)
    class Saddle:
        wear: int = 0

    with campaign_with("d100", riding=plugin(Horse, Saddle)) as campaign:
        campaign.run("add", ANA)
        ana = campaign.sandbox().table.handle("c1")
        ana.put(Horse())
        ana.put(Saddle(wear=3))
        ana.drop(Horse)
        assert (ana.has(Saddle), ana[Saddle].wear) == (False, 0)
        ana.put(Horse())
        assert ana[Saddle].wear == 3


@pytest.mark.parametrize("needs", ["horse", [int], int])
def test_needing_what_is_no_component_is_named(needs):
    with pytest.raises(TypeError, match=r"saddle needs .* the class of one component"):
        component("saddle", needs=needs)


def test_a_number_in_one_line_is_stored_set_shown_and_bounded(new_game):
    luck = Stat("luck", default=2, maximum=5)

    @hookimpl
    def on_damage(character):
        luck.add(character, 9)

    game = new_game("d100", local={"luck": with_stats(on_damage, luck=luck)})
    game.run("add", **ANA, luck=1)
    game.run("add", **ANA | {"name": "Bo"})
    game.run("damage", "Ana", 1)
    assert [game.facts(name)["luck"] for name in ("Ana", "Bo")] == [5, 2]
    game.run("set", "Ana", luck=0)
    assert ("Luck", 0, 5) in [
        (b["label"], b["value"], b["maximum"]) for b in game.card("Ana")["bars"]
    ]
    with pytest.raises(Refused, match="from 0 to 5"):
        game.run("set", "Ana", luck=6)


@pytest.mark.parametrize(
    ("name", "args"),
    [("damage", {"amount": 20}), ("set", {"dead": True})],
)
def test_every_death_is_heard_once(new_game, name, args):
    @hookimpl
    def on_death(table, character):
        table.log(
            Text("{name} is mourned by {count}.", name=character.name, count=len(table.characters))
        )

    game = new_game("cthulhu", local={"grief": plugin(on_death)})
    game.run("add", **ANA, count=2)
    game.run(name, "Ana 1", **args)
    assert game.log.count("Ana 1 is mourned by 1.") == 1
    game.run("set", "Ana 1", dead=True)
    assert game.log == ""


@hookimpl
def on_rest(table, character):
    if character.choose("Spend hit dice?", {"yes": "Yes", "no": "No"}, default="no") == "yes":
        character.heal(character.choose_number("How many?", minimum=1, maximum=3, default=1))


@pytest.fixture
def choosy(tmp_path):
    with campaign_with("none", tmp_path / "a.campaign", hit_dice=plugin(on_rest)) as campaign:
        campaign.run("plugins", {"action": "enable", "plugin": "health"})
        campaign.run("add", ANA)
        campaign.run("damage", {"party": True, "amount": 9})
        yield campaign


def test_a_choice_and_a_number_are_asked_as_dice_are_and_survive_a_restart(choosy):
    choosy.run("rest", {"party": True, "for": "1h"})
    (asked,) = view_of(choosy).show(ANAS_PLAYER)["questions"]
    assert (asked["kind"], asked["text"]) == ("choice", "Ana chooses (Yes, No): Spend hit dice?")
    for wrong in {"choice": "maybe"}, {"number": 1}, {"dice": [1]}, {}:
        with pytest.raises(Refused, match="one of: yes, no"):
            choosy.run("answer", {"character": "Ana", **wrong})
    choosy.run("answer", {"character": "Ana", "choice": "Yes"}, ANAS_PLAYER)
    with Campaign.open(choosy.database.path, choosy.installed) as reopened:
        with pytest.raises(Refused, match="from 1 to 3"):
            reopened.run("answer", {"character": "Ana", "number": 4})
        reopened.run("answer", {"character": "Ana", "number": 3})
        assert (facts(reopened)["Ana"]["health"], reopened.world.skip) == (14, None)


@pytest.mark.parametrize("npc", [False, True])
def test_npcs_and_through_take_the_default(choosy, npc):
    choosy.run("set", {"characters": ["Ana"], "npc": npc})
    choosy.run("rest", {"characters": ["Ana"], "for": "1h", "through": not npc})
    assert (choosy.world.questions, facts(choosy)["Ana"]["health"]) == ([], 11)


def test_so_does_a_forecast_even_for_an_open_question(choosy):
    choosy.run("rest", {"party": True, "for": "1h"})
    prepared = futures.prepare(choosy, {"character": "Ana", "weeks": 1}, GM)
    assert prepared.paths({}).future(0).recovered_after is None
    assert len(choosy.world.questions) == 1


def test_the_gm_alone_is_asked_the_tables_choice():
    @hookimpl
    def on_combat_start(table):
        table.log(
            Text("In the {where}.", where=table.choose("Where?", ["dark", "open"], default="open"))
        )

    with campaign_with("d100", scene=plugin(on_combat_start)) as campaign:
        campaign.run("add", ANA)
        campaign.run("combat", {"action": "start"})
        (asked,) = view_of(campaign).show(GM)["questions"]
        assert (asked["character"], view_of(campaign).show(ANAS_PLAYER)["questions"]) == (None, [])
        for args in {}, {"character": "Ana"}:
            with pytest.raises(Refused):
                campaign.run(
                    "answer", {"question": asked["id"], "choice": "dark", **args}, ANAS_PLAYER
                )
        with pytest.raises(Refused, match="an answer from the GM"):
            campaign.run("turn", {})
        assert campaign.run("answer", {"choice": "dark"}).entries[0].text.values == {
            "where": "dark"
        }


@command("stab", players=True)
class Stab:
    victim: Character = arg("Victim", target=True)
    attacker: Character = arg("Attacker")

    def run(self, table):
        self.victim.damage(self.victim.roll("1d6", "Stab", by=self.attacker).total)
        self.victim.log("A secret.", audience="owner")
        self.victim.roll("1d6", "Luck", by=table)


@hookimpl
def refuse(character, action):
    return "Cy has 3 secret points." if action == "stab" and character.name == "Cy" else None


@pytest.fixture
def brawl():
    with campaign_with("d100", knives=plugin(Stab, refuse)) as campaign:
        for name in "Ana", "Bo", "Cy", "Ghast":
            campaign.run("add", ANA | {"name": name, "npc": name == "Ghast"})
        campaign.run("set", {"party": True, "rolls": "table"})
        yield campaign


def test_a_player_targets_another_and_rolls_their_own_die(brawl):
    brawl.run("stab", {"victim": "Bo", "attacker": "Ana"}, ANAS_PLAYER)
    assert [question.character for question in brawl.world.questions] == ["c1"]
    receipt = brawl.run("answer", {"character": "Ana", "dice": [4]}, ANAS_PLAYER)
    assert (facts(brawl)["Bo"]["health"], brawl.world.questions) == (16, [])
    assert "secret" not in str(reply_of(brawl, receipt, ANAS_PLAYER, "en"))


@pytest.mark.parametrize(
    ("victim", "attacker", "told"),
    [
        ("Ghast", "Ana", "Ghast is not in the party."),
        ("Nobody", "Ana", "Nobody is not in the party."),
        ("Ana", "Bo", "Bo is not one of your characters."),
        ("Cy", "Ana", "Cy cannot be the target of this now."),
    ],
)
def test_a_target_gives_a_player_no_more_than_that(brawl, victim, attacker, told):
    with pytest.raises(Refused) as refusal:
        brawl.run("stab", {"victim": victim, "attacker": attacker}, ANAS_PLAYER)
    assert str(refusal.value) == told


def test_all_healing_takes_one_path_and_says_where_it_comes_from(new_game):
    origins = []

    @hookimpl
    def adjust_healing(healing):
        return healing.with_amount(2 * healing.amount)

    @hookimpl
    def apply_healing(healing):
        origins.append((healing.origin, healing.amount))

    game = new_game("d100", local={"kit": plugin(adjust_healing, apply_healing)})
    game.run("add", **ANA)
    game.run("damage", "Ana", 10)
    game.run("heal", "Ana", 2)
    game.run("advance", "1w", dice=[12, 3])
    assert origins == [("gm", 4), ("major_wounds", 6)]
    game.expect("Ana", health=20, major_wounds=0)


def test_a_rule_adds_a_field_to_a_blow_on_its_way(new_game):
    @hookimpl
    def adjust_blow(blow):
        return blow.with_fields(type="aggravated")

    game = new_game("vampire", local={"claws": plugin(adjust_blow)})
    game.run("add", "Vic", nature="vampire")
    game.run("damage", "Vic", 2)
    game.expect("Vic", aggravated=2)


def test_restore_serves_a_new_stat(new_game):
    luck = Stat("luck")

    @hookimpl
    def restore_points(character, stat, amount):
        return (luck.add(character, amount) >= 0) if stat == "luck" else None

    game = new_game("d100", local={"luck": with_stats(restore_points, luck=luck)})
    game.run("add", **ANA)
    game.run("restore", "Ana", "luck", 3)
    game.expect("Ana", luck=3)


def test_a_preset_renames_labels(new_game):
    @hookimpl
    def declare():
        return Plugin(presets=[Preset("ours", "", ["health"], labels={"Health": "Hull"})])

    game = new_game("ours", local={"ships": plugin(declare)})
    game.run("add", **ANA)
    assert game.card("Ana")["bars"][0]["label"] == "Hull"


@hookimpl
def on_death(table, character):
    heir = character.choose_character("Heir", table.characters, default=table.characters[0])
    heir.log("Inherits.")


def test_a_character_is_chosen_by_name(new_game):
    game = new_game("d100", local={"legacy": plugin(on_death)})
    for name in "Ana", "Bo", "{Health}":
        game.run("add", name, health=20)
    game.run("set", "Ana", dead=True)
    assert game.questions == ["Ana chooses (Bo, {Health}): Heir"]
    game.run("answer", "Ana", choice="{health}")
    assert (game.log, game.questions) == ("Inherits.", [])


@command("extract")
class Extract:
    """Dig a bullet out."""

    surgeon: Character = arg("Surgeon")
    patient: Character = arg("Patient")

    def run(self, table):
        if self.patient.choose("Hold still?", ["yes", "no"], default="yes") == "yes":
            self.patient.roll("1d100", "Surgery", by=self.surgeon)


def test_questions_outlast_the_absence_of_their_plugin(tmp_path):
    path, rule = tmp_path / "game.campaign", plugin(on_death, Extract)
    with campaign_with("d100", path, house=rule) as campaign:
        for name in "Ana", "Bo", "Cy":
            campaign.run("add", {**ANA, "name": name})
        campaign.run("set", {"characters": ["Ana"], "dead": True})
        campaign.run("extract", {"surgeon": "Bo", "patient": "Cy"})
        asked = campaign.world.questions
    with Campaign.open(path, built_in()) as campaign:
        campaign.run("damage", {"characters": ["Bo"], "amount": 1})
        with pytest.raises(Refused, match="waits for the plugin house"):
            campaign.run("answer", {"character": "Ana", "choice": "Bo"})
        assert campaign.world.questions == asked
    with Campaign.open(path, installed_with(house=rule)) as campaign:
        told = campaign.run("answer", {"character": "Ana", "choice": "Cy"}).entries
        assert [(entry.name, entry.text.id) for entry in told] == [("Cy", "Inherits.")]


@pytest.fixture
def surgery(new_game):
    game = new_game("d100", local={"bullet": plugin(Extract)})
    game.run("add", "Ana", health=20)
    game.run("add", "Bo", health=20)
    return game


def test_faces_that_cannot_reach_their_roll_are_refused_with_the_cause(surgery):
    with pytest.raises(Refused, match="A choice comes first"):
        surgery.run("extract", "Bo", "Ana", dice=[45])
    surgery.run("extract", "Bo", "Ana")
    with pytest.raises(Refused, match="someone else's"):
        surgery.run("answer", "Ana", choice="yes", dice=[45])


def test_whoever_was_asked_hears_that_the_asker_has_gone(surgery):
    surgery.run("extract", "Bo", "Ana")
    surgery.run("remove", "Bo")
    assert "The choice is withdrawn." in surgery.log


def test_a_deadline_of_the_tables_fires_when_its_plugin_returns(new_game):
    burnt = Stat("burnt", on_table=True)

    def gutter(table):
        burnt[table] += 1

    @hookimpl
    def next_table_due(table):
        if not burnt[table]:
            yield Due(HOUR, then=gutter)

    game = new_game(local={"torch": with_stats(next_table_due, burnt=burnt)})
    game.run("plugins", "disable", "torch")
    game.skip("1d")
    game.run("plugins", "enable", "torch")
    game.expect(burnt=1)
