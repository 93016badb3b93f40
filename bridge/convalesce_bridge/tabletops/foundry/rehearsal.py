"""The campaign's side of the module's self-check: a scratch one in memory, with the same rules."""

from __future__ import annotations

import functools
from weakref import WeakKeyDictionary

from attrs import frozen

from convalesce import Preset, Refused, Text
from convalesce.api.fields import Json
from convalesce.engine.describing import vital_bar
from convalesce_bridge.campaign.campaign import Campaign
from convalesce_bridge.extensions import Method
from convalesce_bridge.session.caller import SocketCaller
from convalesce_bridge.session.rpc import NoParams
from convalesce_bridge.tabletops.foundry.actors import Actors
from convalesce_bridge.tabletops.foundry.adapters import Adapters
from convalesce_bridge.tabletops.foundry.combats import Combats
from convalesce_bridge.tabletops.foundry.snapshots import ActorParams, Report, Snapshot
from convalesce_bridge.tabletops.sync import Order

_WORLD = "scratch"
_MOST_BLOWS = 20


class _Rehearsal:
    def __init__(self, caller: SocketCaller, system: str) -> None:
        real = caller.campaign
        plugins = [id_ for id_ in real.world.plugins if id_ in real.rules.plugins]
        known = {name for plugin in real.rules.plugins.values() for name in plugin.option_fields}
        options = {name: value for name, value in real.world.options.items() if name in known}
        self.campaign = Campaign.create(None, real.installed, Preset(_WORLD, "", plugins, options))
        Adapters(self.campaign).keep_mapping(system, Adapters(real).mapping(system))
        self.actors = Actors(self.campaign, _WORLD, caller.say)

    def bar(self, uuid: str) -> str:
        bar = vital_bar(self.campaign.sandbox().table, self.actors.character(uuid))
        return f"{bar.value}/{bar.maximum}" if bar else ""


_rehearsals: WeakKeyDictionary[SocketCaller, _Rehearsal] = WeakKeyDictionary()


def _of(caller: SocketCaller) -> _Rehearsal:
    if caller not in _rehearsals:
        raise Refused(Text("The connection dropped during the check. Run it again."))
    return _rehearsals[caller]


def _end(caller: SocketCaller) -> tuple[()]:
    if rehearsal := _rehearsals.pop(caller, None):
        rehearsal.campaign.close()
    return ()


@frozen
class BeginParams:
    system: str


def begin(caller: SocketCaller, params: BeginParams) -> Json:
    _end(caller)
    _rehearsals[caller] = _Rehearsal(caller, params.system)
    caller.on_close.append(functools.partial(_end, caller))
    return {"sample": Adapters(caller.campaign).sample(params.system)}


@frozen
class ReportParams:
    actor: Snapshot


def report(caller: SocketCaller, params: ReportParams) -> Json:
    """Link the actor if it is new. Any question that its edits raise gets the first answer."""
    rehearsal, actor = _of(caller), params.actor
    rehearsal.actors.link([actor])
    reply = rehearsal.actors.report(Report(actor))
    if ask := reply.get("ask"):
        answer = ask["choices"][0]["value"] if ask["choices"] else None
        reply = rehearsal.actors.report(Report(actor, answer=answer, amount=0))
    return {"bar": rehearsal.bar(actor.uuid), "writes": reply.get("writes", [])}


def hurt(caller: SocketCaller, params: ActorParams) -> Json:
    """The rules may stop a blow, so it is dealt until it tells."""
    rehearsal = _of(caller)
    before, whom = rehearsal.bar(params.uuid), {"id": rehearsal.actors.character(params.uuid)}
    for _ in range(_MOST_BLOWS):
        rehearsal.campaign.run("damage", {"characters": [whom], "amount": 1})
        if (after := rehearsal.bar(params.uuid)) != before:
            return {"bar": after}
    raise Refused(Text("No blow hurt the scratch character."))


def undo(caller: SocketCaller, params: NoParams) -> None:
    _of(caller).campaign.run("undo", {})


@frozen
class RoundParams:
    round: int
    order: Order


def reach_round(caller: SocketCaller, params: RoundParams) -> Json:
    campaign = _of(caller).campaign
    before = campaign.world.time
    if refusals := Combats(campaign, f"foundry {_WORLD}").follow(
        {_WORLD: params.round}, params.order
    ):
        raise Refused(refusals[0])
    return {"ended": campaign.world.time > before}


METHODS = (
    Method("foundry.check.begin", begin, slow=True),
    Method("foundry.check.report", report),
    Method("foundry.check.hurt", hurt),
    Method("foundry.check.undo", undo),
    Method("foundry.check.round", reach_round),
)
