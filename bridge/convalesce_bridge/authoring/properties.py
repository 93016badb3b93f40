"""What must hold of any game, whatever the plugins."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Sequence

import attrs

from convalesce import Action, Fact, Refused, Text
from convalesce.api import limits
from convalesce.api.fields import Json
from convalesce.state import codec
from convalesce.state.values import State
from convalesce.views.viewer import GM
from convalesce_bridge.authoring.games import Move
from convalesce_bridge.authoring.skips import promises_hold, skips_agree
from convalesce_bridge.authoring.trials import (
    Setting,
    Violation,
    play,
    require_same,
    snapshot,
)
from convalesce_bridge.campaign.campaign import Campaign
from convalesce_bridge.campaign.transaction import Transaction
from convalesce_bridge.session.view import view_of


def no_faults(setting: Setting, moves: Sequence[Move]) -> None:
    with setting.start() as campaign:
        for move in moves:
            play(campaign, move)
            shown = view_of(campaign).show(GM, "en")
            for card in [*filter(None, [shown["table"]]), *shown["characters"]]:
                for fault in card["faults"]:
                    raise Violation("fault", Text("{fault}", fault=fault), [Move("show", {})])


def well_described(setting: Setting, moves: Sequence[Move]) -> None:
    """Slips that raise nothing, and would only look odd at the table."""
    with setting.start() as campaign:
        for move in moves:
            play(campaign, move)
            for record in campaign.world.table, *campaign.characters.values():
                if record.active:
                    _check_items(campaign, view_of(campaign).description(record.id).items)
                    _check_timers(campaign, record.id)
        for entry in view_of(campaign).recent_log(GM, "en", limits.LOG_ENTRIES_SENT):
            if re.search(r"\{\w+[^{}]*\}", entry["text"]):
                reason = Text("A gap is left unfilled: {text}", text=entry["text"])
                raise Violation("text", reason, [Move("log", {})])


def _check_items(campaign: Campaign, items: Sequence[object]) -> None:
    given = Counter((item.name, item.audience) for item in items if isinstance(item, Fact))
    if twice := [name for (name, _), count in given.items() if count > 1]:
        raise Violation("describe", Text("The fact {name} is given twice.", name=twice[0]))
    for name in (item.command for item in items if isinstance(item, Action)):
        if name not in campaign.rules.commands and not campaign.installed.knows_command(name):
            raise Violation("describe", Text("There is no command {name}.", name=name))


def _check_timers(campaign: Campaign, holder: str) -> None:
    """A timer must still be there when its time comes."""

    def timers(now: int) -> list[tuple[str, int]]:
        state = State(attrs.evolve(campaign.world, time=now), campaign.characters)
        dues = Transaction(campaign.installed, state).dues(holder)
        return [(plugin, due.at) for plugin, due in dues if due.then]

    for plugin, at in timers(campaign.world.time):
        if any(other == plugin and then <= at for other, then in timers(at)):
            continue
        reason = Text(
            "A timer of {plugin} moves with the clock, so it never fires. "
            "Keep its deadline in a component.",
            plugin=plugin,
        )
        raise Violation("timer", reason)


def repeatable(setting: Setting, moves: Sequence[Move]) -> None:
    def play_through() -> Json:
        with setting.start() as campaign:
            for move in moves:
                play(campaign, move)
            log = [codec.write(entry) for _, entry in campaign.journal.entries_backwards()]
            return snapshot(campaign.state) | {"log": {str(n): e for n, e in enumerate(log[::-1])}}

    require_same(
        "runs",
        Text("The same game ends differently when played twice."),
        play_through(),
        play_through(),
    )


def survives_saving(setting: Setting, moves: Sequence[Move]) -> None:
    problem = Text("Some state does not survive saving.")
    with setting.start() as campaign:
        for move in moves:
            play(campaign, move)
            try:
                reopened = _components(Campaign(campaign.database, setting.installed))
            except Refused as error:
                raise Violation("save", Text("{a} {b}", a=problem, b=error.reason)) from error
            require_same("save", problem, _components(campaign), reopened)


def _components(campaign: Campaign) -> Json:
    table, keys = campaign.sandbox().table, campaign.rules.component_keys
    holders = {record.name: table.handle(record.id) for record in campaign.characters.values()}
    return {
        name: {key: holder.get(cls) for cls, key in keys.items()}
        for name, holder in [("table", table), *holders.items()]
    }


def survives_undo(setting: Setting, moves: Sequence[Move]) -> None:
    problem, undo = Text("Some state does not survive undo."), Move("undo", {})
    with setting.start() as campaign:
        for move in moves:
            before, step = snapshot(campaign.state), campaign.head.undo
            play(campaign, move)
            after = snapshot(campaign.state)
            if campaign.head.undo == step:
                require_same("undo", problem, before, after)
                continue
            campaign.run(*undo)
            require_same("undo", problem, before, snapshot(campaign.state), [undo])
            # Playing it again shows state that a plugin keeps to itself; `add` would take a new id.
            again = Move("redo", {}) if move.name == "add" else move
            play(campaign, again)
            require_same("undo", problem, after, snapshot(campaign.state), [undo, again])


PROPERTIES: Sequence[Callable[[Setting, Sequence[Move]], None]] = (
    no_faults,
    well_described,
    repeatable,
    survives_saving,
    survives_undo,
    skips_agree,
    promises_hold,
)
