"""Socket methods that only the board needs."""

from attrs import frozen

from convalesce.api.fields import Json
from convalesce.api.text import day_of
from convalesce_bridge.board import offers, rolls, uploads
from convalesce_bridge.board.qr import qr_rows
from convalesce_bridge.board.words import page_words
from convalesce_bridge.extensions import Method
from convalesce_bridge.session import catalogue
from convalesce_bridge.session.caller import SocketCaller
from convalesce_bridge.session.rpc import NoParams


def orders(caller: SocketCaller, params: NoParams) -> Json:
    """The fields of `care`. Players read their orders, but their catalogue lacks that command."""
    added = caller.campaign.rules.added_fields("care").values()
    return {
        "fields": [catalogue.describe_field(plugin, field, caller.say) for plugin, field in added]
    }


def campaign_id(caller: SocketCaller, params: NoParams) -> Json:
    """What the GM's browser keeps its memories under, so that they outlast a new name."""
    return {"id": caller.campaign.identity.id}


def words(caller: SocketCaller, params: NoParams) -> Json:
    """The page's own words by their English, where a catalogue or the preset changes them."""
    say = caller.say.by("board")
    return {
        "words": {english: said for english in page_words() if (said := say(english)) != english}
    }


@frozen
class DayParams:
    time: int


def day_name(caller: SocketCaller, params: DayParams) -> Json:
    """For a chart's axis. It is null if no calendar names that day."""
    day = day_of(max(0, params.time))
    is_named = caller.campaign.sandbox().table.last_answer("tell_day", day=day.values["day"])
    return {"name": caller.say(day) if is_named else None}


@frozen
class QrParams:
    link: str


def qr_code(caller: SocketCaller, params: QrParams) -> Json:
    return {"rows": qr_rows(params.link)}


METHODS = (
    Method("board.orders", orders, players=True),
    Method("board.words", words, players=True),
    Method("board.refusals", offers.refusals, players=True),
    Method("board.day", day_name, players=True),
    Method("board.id", campaign_id),
    Method("board.qr", qr_code),
    Method("board.rolls", rolls.rolls, slow=True),
    Method("board.import", uploads.import_, slow=True),
)
