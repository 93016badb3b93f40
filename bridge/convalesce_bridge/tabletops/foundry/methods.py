"""Socket methods for the Foundry module. Of all the GMs' tabs, one holds the seat and uses them."""

import importlib.metadata
from weakref import WeakKeyDictionary

from attrs import Factory, frozen

from convalesce import Refused, Text
from convalesce.api.errors import Forbidden
from convalesce.api.fields import Json
from convalesce.sheets import Document
from convalesce.views.viewer import GM, Viewer
from convalesce_bridge.campaign.campaign import Campaign
from convalesce_bridge.extensions import Method
from convalesce_bridge.session.broadcaster import Broadcaster
from convalesce_bridge.session.caller import SocketCaller
from convalesce_bridge.session.messages import Send
from convalesce_bridge.session.rpc import NoParams, notification
from convalesce_bridge.session.view import reply_of, view_of
from convalesce_bridge.tabletops.foundry.actors import Actors
from convalesce_bridge.tabletops.foundry.adapters import Adapters, fields_of_sample, system_of
from convalesce_bridge.tabletops.foundry.characters import addressed
from convalesce_bridge.tabletops.foundry.clock import TimeReport, WorldClock
from convalesce_bridge.tabletops.foundry.mapping import preview
from convalesce_bridge.tabletops.foundry.snapshots import ActorParams, Report, Snapshot


@frozen
class Claim:
    """`world` is a random id, since Foundry's own are not unique across servers."""

    tab: str
    world: str
    system: str


_seats: WeakKeyDictionary[Broadcaster, tuple[SocketCaller, Claim]] = WeakKeyDictionary()


def is_connected(broadcaster: Broadcaster) -> bool:
    """Whether a Foundry tab holds the seat."""
    return broadcaster in _seats


def claim(caller: SocketCaller, params: Claim) -> Json:
    """Take the seat if it is free. A tab that reconnects replaces its own dead socket."""
    broadcaster = caller.broadcaster
    holder, held = _seats.get(broadcaster, (caller, params))
    if (
        holder.subscriber in broadcaster.subscribers
        and holder is not caller
        and held.tab != params.tab
    ):
        return {"writer": False}
    if _seats.get(broadcaster, (None,))[0] is not caller:
        caller.on_close.append(lambda: _vacate(caller))
    _seats[broadcaster] = caller, params
    notes, adapters = broadcaster.campaign.notes, Adapters(broadcaster.campaign)
    last_tab = notes.get("foundry", "last tab")
    notes.put("foundry", "last tab", params.tab)
    return {
        "writer": True,
        "resumed": last_tab == params.tab,
        "characters": _actors(caller).characters(),
        "signals": adapters.signals(params.system),
        "readable": adapters.knows(params.system),
        "version": importlib.metadata.version("convalesce"),
    }


def _vacate(caller: SocketCaller) -> list[Send]:
    broadcaster = caller.broadcaster
    if _seats.get(broadcaster, (None,))[0] is not caller:
        return []
    del _seats[broadcaster]
    gms = [
        subscriber.client
        for subscriber in tuple(broadcaster.subscribers)
        if subscriber.token.viewer.gm
    ]
    return [Send(gms, notification("foundry.vacant", {}))]


def _world(caller: SocketCaller) -> str:
    seat = _seats.get(caller.broadcaster)
    if seat is None or seat[0] is not caller:
        raise Forbidden(Text("Another tab keeps this campaign in sync."))
    return seat[1].world


def _actors(caller: SocketCaller) -> Actors:
    return Actors(caller.campaign, _world(caller), caller.say)


@frozen
class LinkParams:
    actors: list[Snapshot]


def link(caller: SocketCaller, params: LinkParams) -> Json:
    actors = _actors(caller)
    actors.link(params.actors)
    return {"characters": actors.characters()}


def unlink(caller: SocketCaller, params: ActorParams) -> None:
    _actors(caller).unlink(params.uuid)


def deleted(caller: SocketCaller, params: ActorParams) -> None:
    _actors(caller).shelve(params.uuid)


def report(caller: SocketCaller, params: Report) -> Json:
    return _actors(caller).report(params)


@frozen
class CompareParams:
    uuid: str
    token: Snapshot
    take: list[str] = Factory(list)


def compare(caller: SocketCaller, params: CompareParams) -> Json:
    return {"conflicts": _actors(caller).compare(params.uuid, params.token, params.take)}


def time(caller: SocketCaller, params: TimeReport) -> Json:
    clock = WorldClock(
        caller.campaign, _world(caller), caller.say, caller.broadcaster.interrupt_on_close
    )
    return clock.report(params)


@frozen
class ActParams:
    """With `player`, it is done with no more rights than these actors' player has."""

    command: str
    actors: list[str] = Factory(list)
    args: dict[str, Json] = Factory(dict)
    player: bool = False


def _viewer(ids: list[str], params: ActParams) -> Viewer:
    return Viewer(characters=frozenset(ids)) if params.player else GM


def _arguments(campaign: Campaign, ids: list[str], params: ActParams) -> dict[str, Json]:
    """An action may have its actor in another part already, as a healer who needs a patient."""
    others = [id_ for id_ in ids if {"id": id_} not in params.args.values()]
    return params.args | addressed(campaign.rules, params.command, others)


def form(caller: SocketCaller, params: ActParams) -> Json:
    """What is left to ask before a command can be given."""
    campaign, ids = caller.campaign, list(map(_actors(caller).character, params.actors))
    offered = view_of(campaign).commands(_viewer(ids, params), caller.say)
    found = next((each for each in offered if each["name"] == params.command), None)
    if found is None:
        raise Refused(Text("“{command}” cannot be used here.", command=params.command[:60]))
    given = _arguments(campaign, ids, params)
    fields = [field for field in found["fields"] if field["name"] not in given]
    if standing := params.command == "care" and bool(ids):
        orders = view_of(campaign).description(ids[0]).orders
        defaults = {**orders, "for": None}
        fields = [f | {"default": defaults[f["name"]]} for f in fields if f["name"] in defaults]
    complete = params.args and not any(field["required"] for field in fields)
    return {"summary": found["summary"], "fields": [] if complete else fields, "standing": standing}


def act(caller: SocketCaller, params: ActParams) -> Json:
    campaign, ids = caller.campaign, list(map(_actors(caller).character, params.actors))
    viewer = _viewer(ids, params)
    args = _arguments(campaign, ids, params)
    receipt = campaign.run(
        params.command, args, viewer, watcher=caller.broadcaster.interrupt_on_close
    )
    # A query changes nothing, so no chat card will carry its answer.
    unsaved = [] if receipt.saved else reply_of(campaign, receipt, viewer, caller.language)["log"]
    return {"told": [entry["text"] for entry in unsaved]}


def questions(caller: SocketCaller, params: NoParams) -> Json:
    """By id, the open questions as the players who may answer them are to read them."""
    _world(caller)
    campaign = caller.campaign
    asked = {question.character for question in campaign.world.questions if question.character}
    return {
        question["id"]: question
        for viewer in (Viewer(characters=frozenset([id_])) for id_ in asked)
        for question in view_of(campaign).show(viewer, caller.language)["questions"]
    }


@frozen
class MapParams:
    actor: Snapshot
    paths: dict[str, str] | None = None
    save: bool = False


def map_fields(caller: SocketCaller, params: MapParams) -> Json:
    """With no paths, what there is to map. With some, their preview; `save` keeps them."""
    _world(caller)
    campaign, sample = caller.campaign, Document(params.actor.data, live=True)
    adapters, paths = Adapters(campaign), params.paths
    if paths is None:
        return {
            "slots": {name: caller.say(label) for name, label in adapters.slots().items()},
            "fields": fields_of_sample(sample),
            "paths": adapters.mapping(system_of(sample)),
        }
    shown = preview(campaign, sample, paths, caller.say) if paths else {"rows": [], "notes": []}
    if params.save:
        adapters.keep_mapping(system_of(sample), paths)
    return shown


METHODS = (
    Method("foundry.claim", claim),
    Method("foundry.link", link, slow=True),
    Method("foundry.unlink", unlink),
    Method("foundry.deleted", deleted),
    Method("foundry.report", report),
    Method("foundry.compare", compare),
    Method("foundry.time", time, slow=True),
    Method("foundry.form", form),
    Method("foundry.act", act, slow=True),
    Method("foundry.questions", questions),
    Method("foundry.map", map_fields),
)
