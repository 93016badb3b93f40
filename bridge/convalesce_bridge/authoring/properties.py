"""What must hold of any game, whatever the plugins."""

from __future__ import annotations

import contextlib
import copy
import re
from collections.abc import Callable, Iterator, Sequence

import attrs
from attrs import frozen

from convalesce.api import limits
from convalesce.api.declarations import Preset
from convalesce.api.descriptions import Action, Fact
from convalesce.api.errors import PluginFault, Refused
from convalesce.api.fields import Json
from convalesce.api.table import Character
from convalesce.api.text import Text
from convalesce.host import codec
from convalesce.host.campaign import Campaign
from convalesce.host.draft import Draft
from convalesce.host.engine import Engine
from convalesce.host.installed import Installed
from convalesce.host.rules import PERIODIC_HOOKS
from convalesce.host.viewer import GM
from convalesce_bridge.authoring.games import Move, Player

_LONG_SKIP = ("16d",)
_SHORT_SKIPS = ("3s", "4h59m57s", "19h", "30h", "5d18h", "1d", "1w")


class Violation(Exception):
    """`then` are the commands that show it, after those of the game."""

    def __init__(self, kind: str, reason: Text, then: Sequence[Move] = ()) -> None:
        super().__init__(kind, reason)
        self.kind, self.reason, self.then = kind, reason, then


@frozen
class Setting:
    installed: Installed
    preset: Preset
    seed: int

    def start(self) -> Campaign:
        return Campaign.create(None, self.installed, self.preset, seed=self.seed)

    def random_game(self, length: int, focus: str = "") -> list[Move]:
        """Moves that were accepted. If a plugin fails on one, that one is the last."""
        player, moves = Player(self.seed, focus), list[Move]()
        with self.start() as campaign:
            for _ in range(length * 5):
                move = player.next_move(campaign)
                try:
                    moves += [move] * _try(campaign, move)
                except Violation:
                    return [*moves, move]
                if len(moves) == length:
                    break
        return moves


def _try(campaign: Campaign, move: Move) -> bool:
    """Play a move, and say whether it was accepted."""
    with _faults_as_violations():
        try:
            campaign.run(*move)
        except PluginFault:
            raise
        except Refused:
            return False
    return True


@contextlib.contextmanager
def _faults_as_violations(then: Sequence[Move] = ()) -> Iterator[None]:
    try:
        yield
    except PluginFault as fault:
        raise Violation("fault", fault.reason, then) from fault


def snapshot(draft: Draft) -> Json:
    """The whole state as plain data. The id counter is left out: undo never lowers it."""
    world = codec.write(attrs.evolve(draft.final_world(), last_id=0))
    records = {
        draft.records[id_].name: codec.write_record(draft.records[id_]) for id_ in draft.ids()
    }
    return copy.deepcopy({"campaign": world, **records})


def _require_same(
    kind: str, problem: Text, one: Json, other: Json, then: Sequence[Move] = ()
) -> None:
    path = []
    while isinstance(one, dict) and isinstance(other, dict) and one != other:
        path.append(next(key for key in one | other if one.get(key) != other.get(key)))
        one, other = one.get(path[-1]), other.get(path[-1])
    if one != other:
        reason = Text(
            "{problem} {where} is {one}, then {other}.",
            problem=problem,
            where=".".join(key for key in path if key not in ("components", "data")),
            one=f"{one!r:.100}",
            other=f"{other!r:.100}",
        )
        raise Violation(kind, reason, then)


def no_faults(setting: Setting, moves: Sequence[Move]) -> None:
    with setting.start() as campaign:
        for move in moves:
            _try(campaign, move)
            for card in campaign.scene().show(GM, "en")["characters"]:
                for fault in card["faults"]:
                    raise Violation("fault", Text("{fault}", fault=fault), [Move("show", {})])


def well_described(setting: Setting, moves: Sequence[Move]) -> None:
    """Slips that raise nothing, and would only look odd at the table."""
    with setting.start() as campaign:
        for move in moves:
            _try(campaign, move)
            draft, scene = campaign.draft(), campaign.scene()
            for character in draft.active_characters():
                _check_items(draft, scene.portrait(character.id).items)
                _check_timers(draft, character)
        for entry in campaign.scene().recent_log(GM, "en", limits.LOG_ENTRIES_SENT):
            if re.search(r"\{\w+[^{}]*\}", entry["text"]):
                reason = Text("A gap is left unfilled: {text}", text=entry["text"])
                raise Violation("text", reason, [Move("log", {})])


def _check_items(draft: Draft, items: Sequence[object]) -> None:
    names = [item.name for item in items if isinstance(item, Fact)]
    for name in {name for name in names if names.count(name) > 1}:
        raise Violation("describe", Text("The fact {name} is given twice.", name=name))
    for item in items:
        if isinstance(item, Action) and item.command not in draft.installed.commands:
            raise Violation("describe", Text("There is no command {name}.", name=item.command))


def _check_timers(draft: Draft, character: Character) -> None:
    def deadlines(now: int) -> set[tuple[str, int]]:
        then = Draft(draft.installed, draft.base, attrs.evolve(draft.world, time=now))
        dues = then.gather("next_due", then.character(character.id))
        return {(plugin, due.at - now) for plugin, due in dues if due.then}

    for plugin, _ in set.intersection(*(deadlines(draft.now + n) for n in range(3))):
        reason = Text(
            "A timer of {plugin} moves with the clock, so it never fires. "
            "Keep its deadline in a component.",
            plugin=plugin,
        )
        raise Violation("timer", reason)


def repeatable(setting: Setting, moves: Sequence[Move]) -> None:
    def play() -> Json:
        with setting.start() as campaign:
            for move in moves:
                _try(campaign, move)
            log = [codec.write(entry) for _, entry in campaign.journal.entries_backwards()]
            return snapshot(campaign.draft()) | {
                "log": {str(n): e for n, e in enumerate(log[::-1])}
            }

    _require_same("runs", Text("The same game ends differently when played twice."), play(), play())


def survives_saving(setting: Setting, moves: Sequence[Move]) -> None:
    problem = Text("Some state does not survive saving.")
    with setting.start() as campaign:
        for move in moves:
            _try(campaign, move)
            try:
                reopened = _components(Campaign(campaign.database, setting.installed).draft())
            except Refused as error:
                raise Violation("save", Text("{a} {b}", a=problem, b=error.reason)) from error
            _require_same("save", problem, _components(campaign.draft()), reopened)


def _components(draft: Draft) -> Json:
    return {
        draft.records[id_].name: {
            name: draft.component(id_, cls) for cls, name in draft.rules.component_names.items()
        }
        for id_ in draft.ids()
    }


def survives_undo(setting: Setting, moves: Sequence[Move]) -> None:
    problem, undo = Text("Some state does not survive undo."), Move("undo", {})
    with setting.start() as campaign:
        for move in moves:
            before, step = snapshot(campaign.draft()), campaign.head.undo
            _try(campaign, move)
            after = snapshot(campaign.draft())
            if campaign.head.undo == step:
                _require_same("undo", problem, before, after)
                continue
            campaign.run(*undo)
            _require_same("undo", problem, before, snapshot(campaign.draft()), [undo])
            # Playing it again shows state that a plugin keeps to itself; `add` would take a new id.
            again = Move("redo", {}) if move.name == "add" else move
            _try(campaign, again)
            _require_same("undo", problem, after, snapshot(campaign.draft()), [undo, again])


def skips_agree(setting: Setting, moves: Sequence[Move]) -> None:
    with setting.start() as campaign:
        for move in moves:
            _try(campaign, move)
        names = [record.name for record in campaign.state.records.values()]
        ready = [Move("set", {"characters": names, "rolls": "auto"})]
        _try(campaign, ready[0])
        long, short = _skips(_LONG_SKIP), _skips(_SHORT_SKIPS)
        expected = _after(campaign.draft(), long, ready)
        problem = Text("One long skip and several short ones end differently.")
        then = [*ready, *long, Move("undo", {}), *short]
        _require_same("skips", problem, expected, _after(campaign.draft(), short, ready), then)

        wakeful = campaign.draft()
        wakeful.rules = copy.copy(wakeful.rules)
        wakeful.rules.every_time = set(PERIODIC_HOOKS)
        problem = Text("A hook acts at a time that next_due does not ask for, so skips miss it.")
        _require_same("skips", problem, expected, _after(wakeful, long, ready), [*ready, *long])


def _skips(durations: Sequence[str]) -> list[Move]:
    return [Move("advance", {"duration": duration, "through": True}) for duration in durations]


def _after(draft: Draft, skips: Sequence[Move], ready: Sequence[Move]) -> Json:
    with _faults_as_violations([*ready, *skips]):
        try:
            for move in skips:
                Engine(draft).play(*move)
        except PluginFault:
            raise
        except Refused:
            return None
    return snapshot(draft)


PROPERTIES: Sequence[Callable[[Setting, Sequence[Move]], None]] = (
    no_faults,
    well_described,
    repeatable,
    survives_saving,
    survives_undo,
    skips_agree,
)
