"""Socket methods that only the board needs."""

from attrs import frozen

from convalesce import Text
from convalesce.campaign import Invalid, Json, catalogue
from convalesce_bridge.board.words import page_words
from convalesce_bridge.extensions import Method
from convalesce_bridge.session.guest import Guest
from convalesce_bridge.session.rpc import NoParams

_QR_CAPACITY = 2331  # In bytes, with the error correction used here.


def orders(guest: Guest, params: NoParams) -> Json:
    """The fields of `care`. Players read their orders, but their catalogue lacks that command."""
    added = guest.campaign.rules.added_fields("care").values()
    return {
        "fields": [catalogue.describe_field(plugin, field, guest.say) for plugin, field in added]
    }


def words(guest: Guest, params: NoParams) -> Json:
    """The page's own words by their English, where a catalogue or the preset changes them."""
    say = guest.say.by("board")
    return {
        "words": {english: said for english in page_words() if (said := say(english)) != english}
    }


@frozen
class QrParams:
    link: str


def qr_code(guest: Guest, params: QrParams) -> Json:
    """Rows of dark (1) and light (0) squares, margin included."""
    import segno  # Only here: most servers never draw one.

    try:
        code = segno.make_qr(params.link, error="m")
    except segno.DataOverflowError:
        reason = Text("A QR code holds {limit} letters at most.", limit=_QR_CAPACITY)
        raise Invalid(reason, field="link") from None
    return {"rows": ["".join(map(str, row)) for row in code.matrix_iter()]}


METHODS = (
    Method("board.orders", orders, players=True),
    Method("board.words", words, players=True),
    Method("board.qr", qr_code),
)
