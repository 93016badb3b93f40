"""A random game under some rules, and comparing the ways in which it ends."""

from __future__ import annotations

import contextlib
import copy
from collections.abc import Iterator, Sequence

import attrs
from attrs import frozen

from convalesce import Preset, Refused, Text
from convalesce.api.errors import FactClash, PluginFault
from convalesce.api.fields import Json
from convalesce.running.installed import Installed
from convalesce.state import codec
from convalesce.state.values import State
from convalesce_bridge.authoring.games import Move, Player
from convalesce_bridge.campaign.campaign import Campaign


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
    focus: str = ""
    """The plugin that is being checked, if one is."""

    def start(self) -> Campaign:
        return Campaign.create(None, self.installed, self.preset, seed=self.seed)

    def random_game(self, length: int) -> list[Move]:
        """Moves that were accepted. If a plugin fails on one, that one is the last."""
        player, moves = Player(self.seed, self.focus), list[Move]()
        with self.start() as campaign:
            for _ in range(length * 5):
                move = player.next_move(campaign)
                try:
                    if play(campaign, move):
                        moves.append(move)
                except Violation:
                    return [*moves, move]
                if len(moves) == length:
                    break
        return moves


def play(campaign: Campaign, move: Move) -> bool:
    """Play a move, and say whether it was accepted."""
    with faults_as_violations():
        try:
            campaign.run(*move)
        except PluginFault:
            raise
        except FactClash as clash:
            raise Violation("describe", clash.reason) from clash
        except Refused:
            return False
    return True


@contextlib.contextmanager
def faults_as_violations(then: Sequence[Move] = ()) -> Iterator[None]:
    try:
        yield
    except PluginFault as fault:
        raise Violation("fault", fault.reason, then) from fault


def snapshot(state: State) -> Json:
    """The whole state as plain data, but for ids and revisions, which are never reused."""
    world = codec.write(attrs.evolve(state.world.without_revisions(), last_id=0))
    for event in world.get("waiting", ()):
        event.get("question", {}).pop("id", None)
    records = {record.name: codec.write(record) for record in state.characters.values()}
    return copy.deepcopy({"campaign": world, **records})


def require_same(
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
