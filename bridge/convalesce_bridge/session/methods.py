"""What every client may ask, after `hello`. Plugins add more."""

import json

from attrs import Factory, field, frozen

from convalesce import Text
from convalesce.api import limits
from convalesce.api.errors import Invalid
from convalesce.api.fields import Json
from convalesce.api.names import clean_name
from convalesce.commands.settings import require_language
from convalesce.state import codec
from convalesce_bridge.campaign.campaign import Campaign, Receipt
from convalesce_bridge.extensions import Method
from convalesce_bridge.session import catalogue, invitations
from convalesce_bridge.session.caller import SocketCaller
from convalesce_bridge.session.messages import Steps
from convalesce_bridge.session.rpc import NoParams
from convalesce_bridge.session.tokens import KeyTaken
from convalesce_bridge.session.view import reply_of, view_of

# Their cost follows the time that passes or the size of the campaign.
_SLOW_COMMANDS = frozenset(
    {"advance", "downtime", "rest", "resume", "turn", "add", "plugins", "option", "undo", "redo"}
)
_FEW_CHARACTERS = 50


def is_crowded(campaign: Campaign) -> bool:
    return len(campaign.characters) > _FEW_CHARACTERS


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


def command(caller: SocketCaller, params: CommandParams) -> Json:
    """The reply to a key is saved with the command, so that a repeat changes nothing."""
    broadcaster, token, key = caller.broadcaster, caller.subscriber.token, params.key
    if key is None:
        return caller.command(params.name, params.args)
    if first := broadcaster.tokens.reply(token, key):
        return json.loads(first)
    reply: dict[str, Json] = {}

    def keep_reply(receipt: Receipt) -> None:
        reply.update(reply_of(broadcaster.campaign, receipt, caller.viewer, caller.language))
        broadcaster.tokens.keep_reply(token, key, codec.dumps(reply))

    try:
        caller.run(params.name, params.args, keep_reply)
    except KeyTaken as taken:  # By another server on the same file, just now.
        return json.loads(taken.reply)
    return reply


def _is_slow(caller: SocketCaller, params: CommandParams) -> bool:
    return params.name in _SLOW_COMMANDS or ("party" in params.args and is_crowded(caller.campaign))


@frozen
class ShowParams:
    language: str | None = None


def show(caller: SocketCaller, params: ShowParams) -> Json:
    if params.language is not None:
        require_language(params.language, caller.campaign.installed.languages)
        caller.subscriber.language = params.language
    return caller.show()


def get_catalogue(caller: SocketCaller, params: NoParams) -> Json:
    campaign, say = caller.campaign, caller.say
    listed = {
        "commands": view_of(campaign).commands(caller.viewer, say),
        "languages": campaign.installed.languages,
    }
    if caller.gm:
        listed["plugins"] = catalogue.plugins(campaign.installed, campaign.world, say)
        listed["options"] = catalogue.options(campaign.installed, campaign.world, say)
    return listed


@frozen
class LogParams:
    character: str | None = None
    limit: int = 100
    since: int = -1
    """A revision. Only what came after it is wanted."""


def log(caller: SocketCaller, params: LogParams) -> Steps:
    """It takes in what happens meanwhile, so that it fits the `changed` sent before it."""
    campaign, limit = caller.campaign, max(0, min(params.limit, limits.LOG_ENTRIES_SENT))
    lines: list[Json] = []
    first = start = max(0, params.since + 1)
    while first <= (last := campaign.head.revision):
        if first > start and _rewrites_history(campaign, range(first, last + 1)):
            lines, first = [], start
        view, newer = view_of(campaign), list[Json]()
        past = view.past(caller.viewer, params.character, first=first)
        for line in view.lines(past, caller.language):
            if len(newer) == limit:
                break
            if line:
                newer.append(line)
            yield None
        lines, first = (newer + lines)[:limit], last + 1
    return {"log": lines[::-1]}


def _rewrites_history(campaign: Campaign, revisions: range) -> bool:
    steps = map(campaign.journal.step, reversed(revisions))
    return any(step.kind in ("undo", "redo", "import", "restore") for step in steps)


def players_commands(caller: SocketCaller, params: NoParams) -> Json:
    return {"commands": view_of(caller.campaign).players_commands(caller.say)}


@frozen
class PlayerParams:
    characters: list[Json] = Factory(list)
    spectator: bool = False


def invite(caller: SocketCaller, params: PlayerParams) -> Json:
    token = invitations.invite(caller.campaign, params.characters, spectator=params.spectator)
    return invitations.describe(caller.campaign, token, caller.broadcaster.page)


def list_invitations(caller: SocketCaller, params: NoParams) -> Json:
    campaign, page = caller.campaign, caller.broadcaster.page
    tokens = invitations.live(campaign)
    return {"invitations": [invitations.describe(campaign, token, page) for token in tokens]}


@frozen
class RevokeParams:
    characters: list[Json] = Factory(list)
    links: list[int] = Factory(list)


def revoke(caller: SocketCaller, params: RevokeParams) -> Json:
    revoked = invitations.revoke(caller.campaign, params.characters, params.links)
    caller.broadcaster.check_tokens()
    return {"revoked": revoked}


METHODS = (
    Method("command", command, players=True, slow=_is_slow),
    Method("show", show, players=True, slow=lambda caller, _: is_crowded(caller.campaign)),
    Method("catalogue", get_catalogue, players=True),
    Method("log", log, players=True),
    Method("players_commands", players_commands),
    Method("invite", invite),
    Method("invitations", list_invitations),
    Method("revoke", revoke),
)
