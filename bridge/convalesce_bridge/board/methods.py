"""Socket methods that only the board needs."""

from attrs import frozen

from convalesce.api.errors import Invalid
from convalesce.api.fields import Json
from convalesce.api.text import Text
from convalesce.host import catalogue
from convalesce_bridge.server.peer import Peer
from convalesce_bridge.server.rpc import NoParams, method


@method("board.ping", players=True)
async def ping(peer: Peer, params: NoParams) -> Json:
    """A page cannot send websocket pings, and would not otherwise notice a dead network."""
    return {}


@method("board.orders", players=True)
async def orders(peer: Peer, params: NoParams) -> Json:
    """The fields of `care`. Players read their orders, but their catalogue lacks that command."""
    fields = peer.room.campaign.installed.all_fields("care")
    return {
        "fields": [
            catalogue.describe_field(field, peer.say) | {"plugin": plugin}
            for plugin, field in fields
            if plugin != "core"
        ]
    }


@frozen
class QrParams:
    link: str


@method("board.qr")
async def qr_code(peer: Peer, params: QrParams) -> Json:
    """Rows of dark (1) and light (0) squares, margin included."""
    import segno  # Only here: most servers never draw one.

    try:
        code = segno.make_qr(params.link, error="m")
    except segno.DataOverflowError:
        raise Invalid(Text("This link is too long for a QR code."), field="link") from None
    return {"rows": ["".join(map(str, row)) for row in code.matrix_iter()]}
