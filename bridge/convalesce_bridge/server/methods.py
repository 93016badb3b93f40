"""What a client may ask, after `hello`."""

import base64

from attrs import Factory, field, frozen

from convalesce.api import limits as core_limits
from convalesce.api.errors import Invalid
from convalesce.api.fields import Json
from convalesce.api.names import clean_name
from convalesce.api.text import Text
from convalesce.host import catalogue, codec, documents
from convalesce.host.access import KeyTaken
from convalesce.host.campaign import Campaign, Outcome
from convalesce.host.exports import export_campaign
from convalesce.host.presets import as_toml
from convalesce.host.state import Language
from convalesce_bridge import invitations
from convalesce_bridge.importing import import_documents
from convalesce_bridge.server.peer import Peer
from convalesce_bridge.server.rpc import Encoded, NoParams, method

# Their cost follows the time that passes or the size of the campaign.
_SLOW_COMMANDS = frozenset(
    {"advance", "downtime", "rest", "resume", "turn", "add", "plugins", "option", "undo", "redo"}
)
_FEW_CHARACTERS = 50


@frozen
class CommandParams:
    name: str
    args: dict[str, Json] = Factory(dict)
    key: str | None = field(default=None)

    @key.validator
    def _check_key(self, _: object, key: str | None) -> None:
        if key is not None:
            try:
                clean_name(key)
            except Invalid as error:
                raise Invalid(Text("key: {problem}", problem=error.reason)) from None


@method("command", players=True)
async def command(peer: Peer, params: CommandParams) -> Json:
    room, key = peer.room, params.key
    campaign = room.campaign

    def work() -> Encoded:
        if key is not None and (first := campaign.tokens.reply(peer.token, key)):
            return Encoded(first)
        reply = ""

        def keep_reply(outcome: Outcome) -> None:
            nonlocal reply
            reply = codec.dumps(campaign.reply(outcome, peer.viewer, peer.language))
            if key is not None:
                campaign.tokens.keep_reply(peer.token, key, reply)

        try:
            campaign.run(
                params.name,
                params.args,
                peer.viewer,
                watcher=room.interrupt_on_close,
                alongside=keep_reply,
            )
        except KeyTaken as taken:  # By another server on the same file, just now.
            return Encoded(taken.reply)
        return Encoded(reply)

    return await room.run(work, by=peer, slow=_is_slow(campaign, params))


def _is_slow(campaign: Campaign, params: CommandParams) -> bool:
    """While a skip waits for a roll, any command may set it going again."""
    crowd = "party" in params.args and len(campaign.state.records) > _FEW_CHARACTERS
    return crowd or params.name in _SLOW_COMMANDS or campaign.state.world.skip is not None


@frozen
class ShowParams:
    language: Language | None = None


@method("show", players=True)
async def show(peer: Peer, params: ShowParams) -> Json:
    peer.language = params.language or peer.language
    return await peer.room.run(lambda: greeting(peer), by=peer, slow=is_crowded(peer))


def is_crowded(peer: Peer) -> bool:
    return len(peer.room.campaign.state.records) > _FEW_CHARACTERS


def greeting(peer: Peer) -> Json:
    shown = peer.room.campaign.scene().show(peer.viewer, peer.language)
    return shown | {"campaign": peer.room.name, "role": "gm" if peer.viewer.gm else "player"}


@method("catalogue", players=True)
async def get_catalogue(peer: Peer, params: NoParams) -> Json:
    def work() -> Json:
        installed, world = peer.room.campaign.installed, peer.room.campaign.state.world
        listed = {"commands": catalogue.commands(installed, world, peer.viewer, peer.say)}
        if peer.viewer.gm:
            listed["plugins"] = catalogue.plugins(installed, world, peer.say)
            listed["options"] = catalogue.options(installed, world, peer.say)
        return listed

    return await peer.room.run(work, by=peer)


@frozen
class LogParams:
    character: str | None = None
    limit: int = 100


@method("log", players=True)
async def log(peer: Peer, params: LogParams) -> Json:
    limit = max(0, min(params.limit, core_limits.LOG_ENTRIES_SENT))

    def work() -> Json:
        scene = peer.room.campaign.scene()
        return {"log": scene.recent_log(peer.viewer, peer.language, limit, params.character)}

    return await peer.room.run(work, by=peer, slow=True)


@frozen
class PlayerParams:
    characters: list[Json]


@method("invite")
async def invite(peer: Peer, params: PlayerParams) -> Json:
    room = peer.room

    def work() -> Json:
        token = invitations.invite(room.campaign, params.characters)
        return invitations.describe(room.campaign, token, room.page)

    return await room.run(work, by=peer)


@method("invitations")
async def list_invitations(peer: Peer, params: NoParams) -> Json:
    room = peer.room

    def work() -> Json:
        tokens = [token for token in room.campaign.tokens.all() if not token.viewer.gm]
        return {"invitations": [invitations.describe(room.campaign, t, room.page) for t in tokens]}

    return await room.run(work, by=peer)


@method("revoke")
async def revoke(peer: Peer, params: PlayerParams) -> Json:
    def work() -> Json:
        revoked = invitations.revoke(peer.room.campaign, params.characters)
        peer.room.check_tokens()
        return {"revoked": revoked}

    return await peer.room.run(work, by=peer)


@method("export")
async def export(peer: Peer, params: NoParams) -> Json:
    def work() -> Encoded:
        campaign = peer.room.campaign
        document = export_campaign(campaign)
        return Encoded(codec.dumps({"export": document, "preset": as_toml(campaign.state.world)}))

    return await peer.room.run(work, by=peer, slow=True)


@frozen
class File:
    name: str
    base64: str


@frozen
class ImportParams:
    files: list[File]
    overwrite: bool = False


@method("import")
async def import_files(peer: Peer, params: ImportParams) -> Json:
    def work() -> Json:
        campaign = peer.room.campaign
        parsed = [_parse(file) for file in params.files]
        outcome = import_documents(campaign, parsed, overwrite=params.overwrite)
        return campaign.reply(outcome, peer.viewer, peer.language)

    return await peer.room.run(work, by=peer, slow=True)


def _parse(file: File) -> tuple[str, Json]:
    name = clean_name(file.name)
    try:
        data = base64.b64decode(file.base64, validate=True)
    except ValueError:
        raise Invalid(Text("{file} is not valid base64.", file=name), field="files") from None
    return name, documents.parse_json(documents.decode(data, name), name)
