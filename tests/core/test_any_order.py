"""Seeded random games in every preset, with late answers, switches, and faults at any hook."""

import itertools
import random

import attrs
import pytest

from convalesce import Preset, Refused, component, extends, hookimpl
from convalesce.api.errors import PluginFault
from convalesce.registry.hooks import CORE_SPECS
from convalesce.state.values import State
from convalesce.views.viewer import GM
from convalesce_bridge.authoring.games import Player
from convalesce_bridge.authoring.trials import Setting, snapshot
from convalesce_bridge.campaign.campaign import Campaign
from convalesce_bridge.campaign.transaction import Transaction
from convalesce_bridge.session.view import view_of
from tests.core.test_properties import assert_possible
from tests.soak import SOAK
from tests.support import built_in, facts, installed_with, plugin

each_game = pytest.mark.parametrize(
    ("preset", "seed"), list(itertools.product(built_in().presets, range(12 if SOAK else 1)))
)


def start(preset, seed, **plugins):
    installed = installed_with(**plugins) if plugins else built_in()
    base = installed.presets[preset]
    chosen = Preset("", "", [*base.plugins, *plugins], base.options)
    return Setting(installed, chosen, seed).start()


def accepted(campaign, name, args):
    """The receipt, or None if the rules refuse. A plugin's fault fails the test."""
    try:
        return campaign.run(name, args)
    except PluginFault:
        raise
    except Refused:
        return None


def moves(campaign, seed, count, but=()):
    player = Player(seed)
    return (move for _ in range(count) if (move := player.next_move(campaign)).name not in but)


def sheets(campaign):
    return {name: found | {"rolls": None} for name, found in facts(campaign).items()}


def answer_at_once(campaign, faces_for):
    while campaign.world.questions:
        question = campaign.world.questions[0]
        how = {"dice": faces_for(question)} if question.dice else {"auto": True}
        campaign.run("answer", {"question": question.id, **how})


@each_game
def test_answering_at_once_gives_what_the_campaigns_dice_give(preset, seed):
    drawn = {}

    def the_campaigns_faces(question):
        record = asked.characters[question.character]
        record = attrs.evolve(record, rolls="auto", dice_drawn=drawn.get(record.id, 0))
        drawn[record.id] = record.dice_drawn + question.dice.count
        state = State(asked.world, asked.characters.with_record(record))
        roller = Transaction(built_in(), state).table.character(record.id)
        return list(roller.roll(question.dice, "").faces)

    with start(preset, seed) as auto, start(preset, seed) as asked:
        # The shelved are never asked, and a query's dice are not kept. A burst's blows do not wait
        # for a player's roll, which the last of them may then make needless.
        for name, args in moves(auto, seed, 120, but=("shelve", "answer")):
            if args.keys() & {"rolls", "hits"}:
                continue
            if not (receipt := accepted(auto, name, args)) or not receipt.saved:
                continue
            answer_at_once(auto, None)
            asked.run(name, args)
            answer_at_once(asked, the_campaigns_faces)
            for added in receipt.result["ids"] if name == "add" else ():
                drawn[added] = asked.characters[added].dice_drawn
                asked.run("set", {"characters": [{"id": added}], "rolls": "table"})
            assert (sheets(asked), asked.world.time) == (sheets(auto), auto.world.time), (
                name,
                args,
            )


@component("landed")
class Landed:
    serials: tuple[int, ...] = ()


@extends("damage")
class NumberedBlow:
    serial: int = 0


@extends("heal")
class NumberedHealing:
    serial: int = 0


def _note(character, effect):
    if serial := effect.fields.get("serial"):
        character.put(Landed(serials=(*character[Landed].serials, serial)))


@hookimpl
def apply_blow(character, blow):
    _note(character, blow)


@hookimpl
def apply_healing(character, healing):
    _note(character, healing)


@hookimpl
def adjust_blow(character, blow):
    """Every preset gets blows that wait for a roll."""
    if blow.fields.get("serial", 0) % 2:
        character.roll("1d1000", f"Dodge {blow.fields['serial']}")


@each_game
def test_a_late_answer_moves_no_face_and_no_blow(preset, seed):
    # A few games ask nothing, and then another is played.
    assert any(_questions_answered_late(preset, seed + 1000 * again) for again in range(3))


def _questions_answered_late(preset, seed):
    spy = plugin(Landed, NumberedBlow, NumberedHealing, apply_blow, apply_healing, adjust_blow)
    rng, answered = random.Random(seed), 0
    with start(preset, seed, spy=spy) as campaign:
        for serial, (name, args) in enumerate(moves(campaign, seed, 220, but=["answer"]), 1):
            accepted(
                campaign, name, args | ({"serial": serial} if name in ("damage", "heal") else {})
            )
            accepted(campaign, "set", {"party": True, "rolls": "table"})
            if (open_questions := campaign.world.questions) and rng.random() < 0.4:
                answered += 1
                _answer_one(campaign, rng.choice(open_questions), rng)
            table = campaign.sandbox().table
            for serials in (table.character(id_)[Landed].serials for id_ in campaign.characters):
                assert list(serials) == sorted(serials)
    return answered


def _answer_one(campaign, question, rng):
    def faces_by_question():
        return {
            e.question.id: [a.value for a in e.faces] for e in campaign.world.waiting if e.question
        }

    before = faces_by_question()
    faces = (
        [rng.choice(question.dice.faces) for _ in range(question.dice.count)]
        if question.dice
        else []
    )
    receipt = campaign.run("answer", {"question": question.id, "dice": faces, "auto": not faces})
    after = faces_by_question()
    assert question.id not in after
    assert all(after[other] == before[other] for other in after.keys() & before.keys())
    logged = [face for entry in receipt.entries for rolled in entry.dice for face in rolled.faces]
    kept = [face for event in campaign.world.waiting for _, face, _ in event.faces]
    withdrawn = any("withdrawn" in entry.text.id for entry in receipt.entries)
    assert withdrawn or set(faces) <= {*logged, *kept}


@each_game
def test_undo_restores_the_state_and_the_log_after_any_command_that_logged(preset, seed):
    def whole():
        return snapshot(campaign.state), view_of(campaign).recent_log(GM, "en", 50)

    undone = 0
    with start(preset, seed) as campaign:
        for move in moves(campaign, seed, 80):
            before, receipt = whole(), accepted(campaign, *move)
            if receipt and receipt.entries and receipt.saved:
                after, undone = whole(), undone + 1
                campaign.run("undo", {})
                assert whole() == before, move
                campaign.run("redo", {})
                assert whole() == after, move
    assert undone


@component("scratch")
class Scratch:
    marks: list[int] = attrs.Factory(list)


def saboteur(rng, struck, started):
    """Implements every hook that gets the table, and now and then goes wrong after a change."""

    def implementation(hook):
        def misbehave(table):
            if started and rng.random() < 0.06:
                struck.add(how := rng.choice(["refuse", "crash", "roll", "choose"]))
                for holder in table, *table.characters:
                    holder[Scratch].marks.append(1)
                if how == "refuse":
                    raise Refused("No.")
                if how == "crash":
                    raise KeyError(hook)
                if how == "choose":
                    table.choose("Which?", ["this", "that"], default="this")
                for character in table.characters[:1]:
                    character.roll("1d6", hook)

        misbehave.__name__ = hook
        return hookimpl(misbehave)

    hooks = [name for name, spec in CORE_SPECS.items() if "table" in spec.__annotations__]
    return plugin(Scratch, *map(implementation, hooks))


@each_game
def test_a_refusal_a_crash_or_a_question_at_any_hook_leaves_memory_equal_to_the_file(preset, seed):
    rng, struck, started = random.Random(seed), set(), []
    with start(preset, seed, saboteur=saboteur(rng, struck, started)) as campaign:
        started.append(campaign)
        for move in moves(campaign, seed, 100):
            before = snapshot(campaign.state)
            try:
                campaign.run(*move)
            except Refused:
                assert snapshot(campaign.state) == before
            assert snapshot(campaign.state) == snapshot(
                Campaign(campaign.database, campaign.installed).state
            )
    assert struck


def switch_off(campaign, plugin_id):
    """With those that require it. Return all that went off."""
    on = campaign.rules.plugins
    off = [
        each
        for other in list(on)
        if plugin_id in on[other].about.requires and other in campaign.world.plugins
        for each in switch_off(campaign, other)
    ]
    campaign.run("plugins", {"action": "disable", "plugin": plugin_id})
    return [*off, plugin_id]


def switch_on(campaign, plugin_ids):
    for plugin_id in reversed(plugin_ids):
        campaign.run("plugins", {"action": "enable", "plugin": plugin_id})


def play(campaign, seed, count):
    for move in moves(campaign, seed, count, but=["plugins"]):
        accepted(campaign, *move)
    while campaign.world.questions:
        campaign.run("answer", {"question": campaign.world.questions[0].id, "auto": True})


def other_values(field):
    tried = [*field.choices, True, False, None, 0, 1, 9, "1h", "1d6"]
    return [value for value in tried if field.kind != "any"][: None if SOAK else 6]


@each_game
def test_off_then_on_leaves_every_character_as_they_were(preset, seed):
    def cards():
        return [
            (c["facts"], c["badges"], c["due"]) for c in view_of(campaign).show(GM)["characters"]
        ]

    with start(preset, seed) as campaign:
        for leg in range(3 if SOAK else 1):
            play(campaign, seed + 100 * leg, 60)
            before = cards()
            for plugin_id in campaign.world.plugins:
                switch_on(campaign, switch_off(campaign, plugin_id))
                assert cards() == before, plugin_id
            for name, field in built_in().options.items():
                usual = campaign.world.options.get(name, field.write(field.default))
                for value in (
                    other_values(field) if name.partition(".")[0] in campaign.rules.plugins else ()
                ):
                    if accepted(campaign, "option", {"name": name, "value": value}):
                        campaign.run("option", {"name": name, "value": usual})
                        assert cards() == before, (name, value)


@each_game
def test_a_module_that_returns_after_play_leaves_nothing_impossible_and_kills_nobody(preset, seed):
    with start(preset, seed) as campaign:
        plugins = campaign.world.plugins
        for leg, plugin_id in enumerate(
            plugins if SOAK else random.Random(seed).sample(plugins, 3)
        ):
            play(campaign, seed + 100 * leg, 25)
            off = switch_off(campaign, plugin_id)
            play(campaign, seed + 100 * leg + 50, 25)
            dead = {name: found["dead"] for name, found in facts(campaign).items()}
            switch_on(campaign, off)
            assert_possible(campaign)
            for name, found in facts(campaign).items():
                assert found["dead"] == dead[name], plugin_id
