"""Seeded games through each system's routes and our commands, against a ledger of the blows.

During an outage each character is played from one side only. Edits on both sides are conflicts,
which the GM settles as corrections: test_connection.py has a run of those.
"""

import random
import re
from collections import Counter
from unittest.mock import ANY

import pytest

from tests.bridge.foundry.samples import edited, investigator, marine, vampire
from tests.bridge.foundry.table import pick_first_choices

ACTIONS = 500
KINDS = ("bashing", "lethal", "aggravated")


class Actor:
    """One character, and what its GM would answer about the last thing that happened to it."""

    paths = {}  # noqa: RUF012
    healthy = {}  # noqa: RUF012

    def __init__(self, table, dice, data):
        self.table, self.dice, self.name = table, dice, data["name"]
        self.uuid = table.add(data)
        self.blows, self.choices, self.number = [], (), 0

    def sheet(self):
        values = self.table.gm.do(
            "return args[1].map((path) => foundry.utils.getProperty(actor(args[0]), path))",
            self.uuid,
            list(self.paths.values()),
            wait=False,
        )
        return dict(zip(self.paths, values, strict=True))

    def facts(self):
        return dict(zip(self.paths, self.table.facts(self.name, *self.paths), strict=True))

    def command(self, name, **args):
        reply = self.table.run(name, characters=[self.name], wait=False, **args)
        assert "error" not in reply, reply

    def play_here(self, dead):
        if dead or self.dice.random() < 0.25:
            self.command("set", dead=False, **self.healthy)
        elif self.dice.random() < 0.3:
            self.command("heal", amount=self.dice.randint(1, 3))
        else:
            self.command("damage", amount=(amount := self.dice.randint(1, 6)))
            self.blows.append(amount)

    def play_there(self, tab):
        """Return whether Convalesce may have a question or a write to make of it."""
        raise NotImplementedError


class Investigator(Actor):
    paths = {  # noqa: RUF012
        "health": "system.attribs.hp.value",
        "dead": "system.conditions.dead.value",
    }
    healthy = {"health": 12, "major_wounds": 0, "dying": False, "unconscious": False}  # noqa: RUF012

    def play_there(self, tab):
        health, route = self.sheet()["health"], self.dice.random()
        if route < 0.6:
            tab.system("dealDamage", self.uuid, amount := self.dice.choice([1, 2, 3, 4, 6, 7, 12]))
            self.blows += [min(amount, health)] * (health > 0)
            return amount >= health
        if route < 0.75:
            tab.system("heal", self.uuid, self.dice.randint(1, 4))
        elif route < 0.9:
            flag = self.dice.choice(["criticalWounds", "unconscious", "prone"])
            tab.system("setCondition", self.uuid, flag, self.dice.random() < 0.4)
        else:
            self.table.gm.system("restTool", self.uuid)
        return route >= 0.9


class Marine(Actor):
    paths = {  # noqa: RUF012
        "health": "system.health.value",
        "major_wounds": "system.hits.value",
        "stress": "system.other.stress.value",
    }
    healthy = {"health": 10, "major_wounds": 0}  # noqa: RUF012

    def play_there(self, tab):
        sheet, route = self.sheet(), self.dice.random()
        health, refills = sheet["health"], sheet["major_wounds"] < 2
        if route < 0.6:
            self.choices = ["A blow"]
            tab.system("hurt", self.uuid, amount := self.dice.randint(1, 14))
            self.blows += [amount if refills else min(amount, health)] * (refills or health > 0)
            return amount == 10 or amount >= health + 10
        self.choices = ["Healing", "A new wound"]
        if route < 0.75:
            tab.system("rollWoundTable", self.uuid)
        elif route < 0.9:
            tab.system("heal", self.uuid, self.dice.randint(1, 4))
        else:
            tab.do("world.faces = [args[0]]", self.dice.randint(1, 30), wait=False)
            tab.system("restSave", self.uuid)
        return route < 0.9


class Kindred(Actor):
    paths = {kind: f"system.health.damage.{kind}" for kind in KINDS}  # noqa: RUF012
    healthy = dict.fromkeys(KINDS, 0)

    def play_there(self, tab):
        boxes = self.sheet()
        empty = 7 - sum(boxes.values())
        if empty > 1 and self.dice.random() < 0.3:
            marked = [mark for mark, kind in zip("/x*", KINDS, strict=True) if boxes[kind]]
            tab.system("clickBox", self.uuid, state := self.dice.choice(["", *marked]))
            self.blows += [1] * (state == "")
            return False
        kind, amount = self.dice.choice(KINDS), self.dice.randint(1, 4)
        # Each bashing box, old or new, takes one more level by turning lethal.
        upgrades = boxes["bashing"] + empty if kind == "bashing" else 0
        self.number = max(0, amount - empty - upgrades)
        self.choices = ["A blow", f"{kind.capitalize()} damage"]
        only_upgrades = upgrades and not (empty or self.number)
        if not (only_upgrades and self.table.facts(self.name, "nature") == "vampire"):
            self.blows.append(amount if amount <= empty else ANY)
        tab.system("soak", self.uuid, kind, amount)
        return amount >= empty


GAMES = {
    "CoC7": ("cthulhu", Investigator, [investigator(name) for name in ("Ana", "Bo", "Cy")]),
    "mosh": ("mothership", Marine, [marine(name) for name in ("Ana", "Bo", "Cy")]),
    "worldofdarkness": (
        "vampire",
        Kindred,
        [vampire("Ana"), vampire("Bo", layout="PC"), edited(vampire("Cy"), {"type": "Mortal"})],
    ),
}


def without_chat(tab):
    """Hundreds of cards would slow every later action down."""
    tab.do("Hooks.on('renderChatMessageHTML', (_, card) => card.remove())")
    return tab


def answer_truthfully(table, actors):
    while table.gm.dialogs.count():
        dialog = table.gm.dialogs.first
        question = dialog.text_content()
        (actor,) = [each for each in actors if re.search(rf"\b{each.name}\b", question)]
        if dialog.get_by_label("Amount").count():
            dialog.get_by_label("Amount").fill(str(actor.number))
        pick_first_choices(dialog)
        for choice in [choice for choice in actor.choices if choice in question][:1]:
            dialog.get_by_label(choice).check()
        dialog.get_by_role("button", name="Confirm").click()
        table.settle()


def logged_blows(table, actor):
    (card,) = [card for card in table.show()["characters"] if card["name"] == actor.name]
    log = table.call("log", limit=1000, character=card["id"])["log"]
    return [int(entry["text"].split()[1]) for entry in log if entry["tag"] == "damage"]


@pytest.mark.slow
@pytest.mark.timeout(1800)
@pytest.mark.parametrize("system", GAMES)
def test_both_sides_end_equal_with_each_blow_counted_once(play, system):
    preset, kind, sheets = GAMES[system]
    table, dice, done = play(system, preset), random.Random(18), Counter()
    tabs = [without_chat(table.gm), without_chat(table.join("alice"))]
    actors = [kind(table, dice, data) for data in sheets]
    sides = None  # During an outage, by name: "here", "there", or "waits" for Convalesce.

    def reconnect():
        table.sever(False)
        answer_truthfully(table, actors)
        assert [actor.sheet() for actor in actors] == [actor.facts() for actor in actors]
        actor = actors[done["outages"] % len(actors)]
        assert logged_blows(table, actor) == actor.blows

    while done["here"] + done["there"] < ACTIONS:
        actor, side = dice.choice(actors), dice.choice(["here", "there", "there"])
        dead = table.facts(actor.name, "dead")
        side = "here" if dead else side
        side = side if sides is None else sides.setdefault(actor.name, side)
        blows, waits = len(actor.blows), False
        if side == "here":
            actor.play_here(dead)
        elif side == "there":
            waits = actor.play_there(dice.choice(tabs))
        done[side] += 1
        if sides is not None:
            sides |= {actor.name: "waits"} if waits else {}
            if dice.random() < 0.25:
                sides = reconnect()
        elif dice.random() < 0.1:
            # After a command of ours, its write to the sheet is under way.
            table.sever()
            sides = {actor.name: "waits" if waits else side}
            done["outages"] += 1
        else:
            if side == "here":
                table.settle()
            answer_truthfully(table, actors)
            if len(actor.blows) > blows and not waits and dice.random() < 0.1:
                table.run("undo")
                actor.blows.pop()
                done["undone"] += 1
            assert actor.sheet() == actor.facts()
    reconnect()

    assert [logged_blows(table, actor) for actor in actors] == [actor.blows for actor in actors]
    done["blows"] = sum(len(actor.blows) for actor in actors)
    assert min(done["outages"], done["undone"]) > 2
    assert done["blows"] > 150
