"""What holds at a table where a GM and two players act in any order, in every preset."""

import json
import re

import pytest

from convalesce import Rolled
from convalesce.engine.draws import Draw, digest
from convalesce.state.records import position
from convalesce.views.viewer import GM
from convalesce_bridge.authoring.games import Move
from convalesce_bridge.session.view import reply_of, view_of
from tests.bridge.tables import AUDIENCE, PLAYERS, PRESETS, SEEDS, Phones, Table, attempt, seated

each_table = pytest.mark.parametrize(("preset", "seed"), [(p, s) for p in PRESETS for s in SEEDS])


def without_revisions(message):
    """A question's id holds a revision too."""
    return re.sub(r'"(\w*revision)": \d+|"q\d+-\d+"', "", json.dumps(message, sort_keys=True))


# Undo


@pytest.fixture
def steady_dice(monkeypatch):
    """Faces that do not depend on earlier rolls, so that a fresh campaign gets the kept ones."""

    def rolled(draw, seed, later=0):
        faces = draw.dice.faces
        picks = (digest(f"{seed} {draw.stream} {faces} {n}") for n in range(draw.dice.count))
        return Rolled(draw.dice, tuple(faces[pick % len(faces)] for pick in picks))

    monkeypatch.setattr(Draw, "rolled", rolled)


def standing(campaign):
    shown = view_of(campaign).show(GM)
    shown = {key: shown[key] for key in shown if not key.startswith(("undo", "redo"))}
    return without_revisions([shown, view_of(campaign).recent_log(GM, "en", 1000)])


def asked(campaign, who):
    """The open questions of a character, each with what it is about."""
    questions = view_of(campaign).show(GM, only=())["questions"]
    return [(q["id"], (q["why"], q["about"])) for q in questions if q["name"] == who]


def play_afresh(preset, seed, commands):
    """Return the campaign, and those of the commands that did anything there."""
    campaign, played = seated(preset, seed), []
    for who, move, question in commands:
        if question:
            ids = [id_ for id_, about in asked(campaign, who) if about == question]
            move = Move("answer", {**move.args, "question": next(iter(ids), "none")})
        if (receipt := attempt(campaign, who, move)) and receipt.saved:
            played.append((who, move, question))
    return campaign, played


@each_table
@pytest.mark.usefixtures("steady_dice")
def test_after_an_undo_all_is_as_the_remaining_commands_leave_it(preset, seed):
    campaign, table, commands, undos = seated(preset, seed), Table(seed), [], 0
    while undos < 4:
        if not all(campaign.characters[id_].active for id_ in ("c1", "c2")):
            campaign, commands = seated(preset, seed), []  # The dead and the shelved cannot act.
        who, move = table.next_turn(campaign)
        if move.name == "add":  # An id is never given twice, so a fresh campaign's would differ.
            continue
        question = (
            asked(campaign, who)[0][1] if move.name == "answer" and asked(campaign, who) else None
        )
        if (receipt := attempt(campaign, who, move)) and receipt.saved:
            commands.append((who, move, question))
        givers = [giver for giver, _, _ in commands]
        if (
            not (who and receipt and receipt.saved and None in givers)
            or table.random.random() < 0.5
        ):
            continue
        whose = table.random.choice([None, None, who])
        before = standing(campaign)
        campaign.run("undo", {"character": whose} if whose else {})
        campaign.run("redo", {})
        assert standing(campaign) == before
        campaign.run("undo", {"character": whose} if whose else {})
        del commands[len(givers) - 1 - givers[::-1].index(whose)]
        fresh, commands = play_afresh(preset, seed, commands)
        assert standing(campaign) == standing(fresh)
        undos += 1


# Secrets


def secrets_of(table, name):
    """Commands that only the GM may know of, none of which takes any Health."""
    who = table.random.choice(list(PLAYERS))
    hidden = {"characters": [who], "text": name, "seen_by": "gm"}
    return table.random.choice(
        [
            [Move("effect", hidden | {"for": "1d6 hours"})],
            [Move("effect", hidden | {"damage": "1d2-2", "every": "5h"})],
            [Move("effect", hidden), Move("undo", {}), Move("redo", {})],
            [Move("lift", {"characters": [who], "text": name})],
            [Move("afflict", {"character": who, "condition": name, "seen_by": "gm"})],
            [Move("cure", {"character": who, "condition": name})],
            [Move("effect", {"characters": ["Cy"], "text": name, "for": "1d6 hours"})],
        ]
    )


def bitten(preset, seed, cause):
    """Lost Health and Stress do show, so this takes the same whatever its cause."""
    campaign = seated(preset, seed)
    if "afflict" in campaign.rules.commands:
        for option in "stress_on_failure", "stress_relief":
            campaign.run("option", {"name": f"conditions.{option}", "value": 0})
    bite = {"characters": ["Bo"], "text": cause, "damage": 1, "every": "9h", "for": "2d"}
    campaign.run("effect", bite | {"seen_by": "gm"})
    return campaign


@each_table
def test_what_is_for_the_gm_alone_changes_no_message_to_a_player(preset, seed):
    plain, haunted = bitten(preset, seed, "Anaemia"), bitten(preset, seed, "Corbitt's bite")
    table = Table(seed)
    phones = {plain: Phones(plain), haunted: Phones(haunted)}
    for _ in range(40):
        for move in secrets_of(table, "Corbitt"):
            if not ((receipt := attempt(haunted, None, move)) and receipt.saved):
                break
        who, move = table.next_turn(plain)
        if move.name == "option" and move.args["name"].startswith("conditions."):
            continue
        receipts = {campaign: attempt(campaign, who, move) for campaign in phones}
        for campaign, receipt in receipts.items():
            phones[campaign].listen()
            if who:
                reply = receipt and reply_of(campaign, receipt, PLAYERS[who], None)
                phones[campaign].received[who].append(reply)
    assert phones[plain].webhook == phones[haunted].webhook != []
    for name in AUDIENCE:
        told = []
        for each in phones.values():
            client = each.clients[name]
            asked_for = [client.call(method) for method in ("show", "log", "recap", "catalogue")]
            told.append([without_revisions(m) for m in each.received[name] + asked_for])
        assert told[0] == told[1]
        assert len(told[0]) > len(asked_for)
    assert "Corbitt" in standing(haunted)


# Cards


@each_table
def test_a_phone_that_follows_the_changes_shows_what_a_fresh_one_does(preset, seed):
    campaign, table = seated(preset, seed), Table(seed)
    phones, seating = Phones(campaign), campaign.head.revision
    held = {name: view_of(campaign).show(viewer) for name, viewer in AUDIENCE.items()}
    for _ in range(40):
        who, move = table.next_turn(campaign)
        attempt(campaign, who, move)
        is_past_the_seating = view_of(campaign).show(GM, only=())["undo_revision"] > seating
        if table.random.random() < 0.15 and is_past_the_seating:
            attempt(campaign, None, Move("undo", {}))
        phones.listen()
        for name, viewer in AUDIENCE.items():
            for change in phones.received[name]:
                cards = {
                    card["id"]: card for card in held[name]["characters"] + change["characters"]
                }
                held[name] |= {key: change[key] for key in held[name]}
                held[name]["characters"] = [
                    cards[id_] for id_ in sorted(cards.keys() - change["removed"], key=position)
                ]
            phones.received[name].clear()
            assert without_revisions(held[name]) == without_revisions(
                view_of(campaign).show(viewer)
            )
