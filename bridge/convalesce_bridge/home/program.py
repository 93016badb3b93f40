"""What concerns the whole program: its words, its plugins, phones, and stopping."""

from __future__ import annotations

from pathlib import Path

from attrs import frozen

from convalesce import Text
from convalesce.campaign import Invalid, Json, require_language
from convalesce_bridge.board.qr import qr_rows
from convalesce_bridge.board.words import page_words
from convalesce_bridge.discovery import house_rules_folder
from convalesce_bridge.home.home import Handler, Visitor
from convalesce_bridge.session import invitations
from convalesce_bridge.session.rpc import NoParams

SCRIPTS = Path(__file__).parent / "static" / "js"


@frozen
class WordsParams:
    language: str


def words(visitor: Visitor, params: WordsParams) -> Json:
    """Speak this language from now on. The page uses some of the board's scripts, and words."""
    require_language(params.language, visitor.home.installed.languages)
    visitor.language = params.language
    say, english = visitor.say, (*page_words(), *page_words(SCRIPTS))
    return {"words": {each: said for each in english if (said := say(each)) != each}}


def plugins(visitor: Visitor, params: NoParams) -> Json:
    """The broken ones, then all the others but for those that are part of the program."""
    installed, say = visitor.home.installed, visitor.say
    working = [
        {
            "id": plugin.id,
            "title": say.by(plugin.id)(plugin.about.title or plugin.id),
            "summary": say.by(plugin.id)(plugin.about.summary),
            "built_in": plugin.built_in,
        }
        for plugin in installed.plugins.values()
        if plugin.about.switchable or not plugin.built_in
    ]
    return {
        "broken": [{"id": id_, "problem": say(why)} for id_, why in installed.broken.items()],
        "working": working,
        "folder": str(house_rules_folder()) if visitor.home.server else None,
    }


def phones(visitor: Visitor, params: NoParams) -> Json:
    server = visitor.server
    networks = [{"address": ip, "name": name} for ip, name in server.networks().items()]
    return {"address": server.phones_at, "networks": networks}


@frozen
class NetworkParams:
    address: str


def let_phones_in(visitor: Visitor, params: NetworkParams) -> Json:
    if params.address not in visitor.server.networks():
        raise Invalid(Text("This computer is not on that network."), field="address")
    visitor.server.let_phones_in(params.address)
    return phones(visitor, NoParams())


def keep_phones_out(visitor: Visitor, params: NoParams) -> Json:
    visitor.server.keep_phones_out()
    return phones(visitor, params)


@frozen
class InviteParams:
    campaign: str
    character: str


def invite(visitor: Visitor, params: InviteParams) -> Json:
    """The link of a character's player, and its QR code."""
    with visitor.home.reading(visitor.library.find(params.campaign)) as campaign:
        page = visitor.server.site(campaign).hub.page
        link = invitations.link(page, invitations.invite(campaign, [{"id": params.character}]))
    return {"page": link, "rows": qr_rows(link)}


def stop(visitor: Visitor, params: NoParams) -> Json:
    visitor.server.stop()
    return {}


METHODS: dict[str, Handler] = {
    "words": words,
    "plugins": plugins,
    "phones": phones,
    "let_phones_in": let_phones_in,
    "keep_phones_out": keep_phones_out,
    "invite": invite,
    "stop": stop,
}
