"""What must hold of the passing of time, whatever the plugins promise."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator, Sequence

from convalesce import Refused, Text
from convalesce.api.errors import PluginFault
from convalesce.api.fields import Json
from convalesce.state.records import Roster
from convalesce.state.values import State
from convalesce_bridge.authoring.games import Move
from convalesce_bridge.authoring.trials import (
    Setting,
    faults_as_violations,
    play,
    require_same,
    snapshot,
)
from convalesce_bridge.campaign.campaign import Campaign
from convalesce_bridge.campaign.transaction import Transaction
from convalesce_bridge.session.view import view_of

_LONG_SKIP = ("16d",)
_SHORT_SKIPS = ("3s", "4h59m57s", "19h", "30h", "5d18h", "1d", "1w")
_DUES = {
    "on_day_end": "next_day_end",
    "on_week_end": "next_week_end",
    "on_rest": "next_rest_end",
    "on_day_of_rest": "next_day_of_rest",
    "on_table_day_end": "next_day_end",
    "on_table_week_end": "next_week_end",
}


def skips_agree(setting: Setting, moves: Sequence[Move]) -> None:
    with _ready_to_skip(setting, moves) as (campaign, ready):
        long, short = _skips(_LONG_SKIP), _skips(_SHORT_SKIPS)
        problem = Text("One long skip and several short ones end differently.")
        then = [ready, *long, Move("undo", {}), *short]
        one, other = (_after(campaign, skips, ready) for skips in (long, short))
        require_same("skips", problem, one, other, then)


def promises_hold(setting: Setting, moves: Sequence[Move]) -> None:
    """Each promise that is made for speed gives the result that going without it does."""
    with _ready_to_skip(setting, moves) as (campaign, ready):
        awake = [record.name for record in campaign.characters.values() if record.active]
        downtime = Move("downtime", {"duration": _LONG_SKIP[0], "through": True})
        rest = Move("rest", {"characters": awake, "for": "3d", "through": True})
        for skip in *_skips(_LONG_SKIP), rest, downtime:
            expected = _after(campaign, [skip], ready)
            wakeful = _after(campaign, [skip], ready, doubted="only_when_due")
            require_same(
                "skips", _missed(campaign, setting.focus), expected, wakeful, [ready, skip]
            )
        problem = Text(
            "Two rolls with the same `outcome` have different effects, so forecasts are wrong. "
            "Make that function tell them apart, or leave it out."
        )
        rerolled = _after(campaign, [downtime], ready, doubted="outcome")
        require_same("outcome", problem, expected, rerolled, [ready, downtime])
        _require_independence(campaign, expected, downtime, ready)


def _missed(campaign: Campaign, focus: str) -> Text:
    implementers = campaign.rules.implementers
    return Text(
        "The plugin declares only_when_due, yet acts at a time that its next_due does not name, so "
        "skips miss it. Yield a Due for that time ({hooks}), or drop only_when_due.",
        hooks=[
            f"{hook}: table.{due}" for hook, due in _DUES.items() if focus in implementers[hook]
        ],
    )


def _require_independence(campaign: Campaign, together: Json, skip: Move, ready: Move) -> None:
    """A forecast leaves the others out, unless an order names them."""
    about = [plugin.about for plugin in campaign.rules.plugins.values()]
    orders = [view_of(campaign).description(id_).orders for id_ in campaign.characters]
    is_named = any(isinstance(value, dict) for each in orders for value in each.values())
    if (
        not together
        or is_named
        or not all(each.independent or not each.switchable for each in about)
    ):
        return
    if _shared_dice(together) != _shared_dice(snapshot(campaign.state)):
        return  # Alone, a character would draw other faces from these.
    problem = Text(
        "The plugin declares independent, yet a character fares otherwise when alone, so forecasts "
        "are wrong. Drop independent."
    )
    for record in campaign.characters.values():
        state = State(campaign.world, Roster.of([record]))
        if alone := _after(campaign, [skip], ready, state=state):
            one, other = ({record.name: end[record.name]} for end in (together, alone))
            require_same("independent", problem, one, other, [ready, skip])


def _shared_dice(end: Json) -> tuple[Json, Json]:
    world = end["campaign"]
    return world.get("secret_dice_drawn"), world.get("table", {}).get("dice_drawn")


@contextlib.contextmanager
def _ready_to_skip(setting: Setting, moves: Sequence[Move]) -> Iterator[tuple[Campaign, Move]]:
    """The game, and the last move, after which no roll waits for anyone."""
    with setting.start() as campaign:
        for move in moves:
            play(campaign, move)
        names = [record.name for record in campaign.characters.values()]
        play(campaign, ready := Move("set", {"characters": names, "rolls": "auto"}))
        yield campaign, ready


def _skips(durations: Sequence[str]) -> list[Move]:
    return [Move("advance", {"duration": duration, "through": True}) for duration in durations]


def _after(
    campaign: Campaign,
    skips: Sequence[Move],
    ready: Move,
    *,
    doubted: str = "",
    state: State | None = None,
) -> Json:
    copied = Transaction(campaign.installed, state or campaign.state, doubted=doubted)
    with faults_as_violations([ready, *skips]):
        try:
            for move in skips:
                copied.play(*move)
        except PluginFault:
            raise
        except Refused:
            return None
    return snapshot(copied.state)
