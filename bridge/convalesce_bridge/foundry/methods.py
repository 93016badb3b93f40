"""Socket methods for the Foundry module. Of all the GMs' tabs, one holds the seat and uses them."""

import importlib.metadata
from collections.abc import Callable
from weakref import WeakKeyDictionary

from attrs import Factory, frozen

from convalesce.api.errors import Forbidden, Refused
from convalesce.api.fields import Json
from convalesce.api.text import Text
from convalesce.host import catalogue
from convalesce.host.viewer import GM, Viewer
from convalesce.sheets import Document
from convalesce_bridge.foundry.actors import Actors, Report, Snapshot
from convalesce_bridge.foundry.adapters import Adapters, fields_of_sample, system_of
from convalesce_bridge.foundry.characters import addressed
from convalesce_bridge.foundry.clock import TimeReport, WorldClock
from convalesce_bridge.foundry.mapping import preview
from convalesce_bridge.server.peer import Peer
from convalesce_bridge.server.room import Room
from convalesce_bridge.server.rpc import method


@frozen
class Claim:
    """`world` is a random id, since Foundry's own are not unique across servers."""

    tab: str
    world: str
    system: str


_seats: WeakKeyDictionary[Room, tuple[Peer, Claim]] = WeakKeyDictionary()


@method("foundry.claim")
async def claim(peer: Peer, params: Claim) -> Json:
    """Take the seat if it is free. A tab that reconnects replaces its own dead socket."""
    room = peer.room
    holder, held = _seats.get(room, (peer, params))
    if holder in room.peers and holder is not peer and held.tab != params.tab:
        return {"writer": False}
    if _seats.get(room, (None,))[0] is not peer:
        peer.on_close.append(lambda: _vacate(peer))
    _seats[room] = peer, params

    def work(actors: Actors) -> Json:
        notes, adapters = room.campaign.notes, Adapters(room.campaign)
        last_tab = notes.get("foundry", "last tab")
        notes.put("foundry", "last tab", params.tab)
        return {
            "writer": True,
            "resumed": last_tab == params.tab,
            "characters": actors.characters(),
            "signals": adapters.signals(params.system),
            "readable": adapters.knows(params.system),
            "version": importlib.metadata.version("convalesce"),
        }

    return await _with_actors(peer, work)


def _vacate(peer: Peer) -> None:
    if _seats.get(peer.room, (None,))[0] is peer:
        del _seats[peer.room]
        for other in peer.room.peers:
            if other.viewer.gm:
                other.notify("foundry.vacant", {})


def _world(peer: Peer) -> str:
    seat = _seats.get(peer.room)
    if seat is None or seat[0] is not peer:
        raise Forbidden(Text("Another tab keeps this campaign in sync."))
    return seat[1].world


async def _with_actors(peer: Peer, work: Callable[[Actors], Json], *, slow: bool = False) -> Json:
    room = peer.room
    # While a skip waits for a roll, any command may set it going again.
    slow = slow or room.campaign.state.world.skip is not None
    return await room.run(
        lambda: work(Actors(room.campaign, _world(peer), peer.say)), by=peer, slow=slow
    )


@frozen
class LinkParams:
    actors: list[Snapshot]


@method("foundry.link")
async def link(peer: Peer, params: LinkParams) -> Json:
    def work(actors: Actors) -> Json:
        actors.link(params.actors)
        return {"characters": actors.characters()}

    return await _with_actors(peer, work, slow=True)


@frozen
class ActorParams:
    uuid: str


@method("foundry.unlink")
async def unlink(peer: Peer, params: ActorParams) -> Json:
    return await _with_actors(peer, lambda actors: actors.unlink(params.uuid))


@method("foundry.deleted")
async def deleted(peer: Peer, params: ActorParams) -> Json:
    return await _with_actors(peer, lambda actors: actors.shelve(params.uuid))


@method("foundry.report")
async def report(peer: Peer, params: Report) -> Json:
    return await _with_actors(peer, lambda actors: actors.report(params))


@method("foundry.time")
async def time(peer: Peer, params: TimeReport) -> Json:
    room = peer.room

    def work() -> Json:
        clock = WorldClock(room.campaign, _world(peer), peer.say, room.interrupt_on_close)
        return clock.report(params)

    return await room.run(work, by=peer, slow=True)


@frozen
class ActParams:
    """With `player`, it is done with no more rights than these actors' player has."""

    command: str
    actors: list[str] = Factory(list)
    args: dict[str, Json] = Factory(dict)
    player: bool = False


def _viewer(ids: list[str], params: ActParams) -> Viewer:
    return Viewer(characters=frozenset(ids)) if params.player else GM


@method("foundry.form")
async def form(peer: Peer, params: ActParams) -> Json:
    """What is left to ask before a command can be given."""
    campaign = peer.room.campaign

    def work(actors: Actors) -> Json:
        ids, installed = [actors.character(uuid) for uuid in params.actors], campaign.installed
        offered = catalogue.commands(
            installed, campaign.state.world, _viewer(ids, params), peer.say
        )
        found = next((each for each in offered if each["name"] == params.command), None)
        if found is None:
            raise Refused(Text("“{command}” cannot be used here.", command=params.command[:60]))
        given = {*params.args, *addressed(installed, params.command, ids)}
        fields = [field for field in found["fields"] if field["name"] not in given]
        if standing := params.command == "care" and bool(ids):
            orders = campaign.scene().portrait(ids[0]).orders
            fields = [f | {"default": orders[f["name"]]} for f in fields if f["name"] in orders]
        complete = params.args and not any(field["required"] for field in fields)
        return {
            "summary": found["summary"],
            "fields": [] if complete else fields,
            "standing": standing,
        }

    return await _with_actors(peer, work)


@method("foundry.act")
async def act(peer: Peer, params: ActParams) -> Json:
    room, campaign = peer.room, peer.room.campaign

    def work(actors: Actors) -> Json:
        ids = [actors.character(uuid) for uuid in params.actors]
        viewer = _viewer(ids, params)
        args = params.args | addressed(campaign.installed, params.command, ids)
        outcome = campaign.run(params.command, args, viewer, watcher=room.interrupt_on_close)
        # A query changes nothing, so no chat card will carry its answer.
        unsaved = [] if outcome.change else campaign.reply(outcome, viewer, peer.language)["log"]
        return {"told": [entry["text"] for entry in unsaved]}

    return await _with_actors(peer, work, slow=True)


@frozen
class MapParams:
    actor: Snapshot
    paths: dict[str, str] | None = None
    save: bool = False


@method("foundry.map")
async def map_fields(peer: Peer, params: MapParams) -> Json:
    """With no paths, what there is to map. With some, their preview; `save` keeps them."""
    campaign, sample = peer.room.campaign, Document(params.actor.data, live=True)

    def work(_: Actors) -> Json:
        adapters, paths = Adapters(campaign), params.paths
        if paths is None:
            return {
                "slots": {name: peer.say(label) for name, label in adapters.slots().items()},
                "fields": fields_of_sample(sample),
                "paths": adapters.mapping(system_of(sample)),
            }
        shown = preview(campaign, sample, paths, peer.say) if paths else {"rows": [], "notes": []}
        if params.save:
            adapters.keep_mapping(system_of(sample), paths)
        return shown

    return await _with_actors(peer, work)
