"""What the Foundry module asks of the engine, for the copy of a campaign that a world keeps."""

from convalesce.campaign import Campaign
from convalesce_bridge.browser.host import Host
from convalesce_bridge.tokens import Tokens


def new_campaign(host: Host, preset: str) -> bytes:
    return host.create(preset)


def checked(host: Host, name: str, data: bytes) -> bytes:
    """A file that the GM has chosen, if it is a whole campaign."""
    host.check(name, data)
    return data


def without_tokens(host: Host, data: bytes) -> bytes:
    """The same campaign, with nothing that would let a reader into a server that serves it."""
    with host.scratch() as path:
        path.write_bytes(data)
        with Campaign.open(path, host.installed) as campaign:
            tokens = Tokens(campaign)
            tokens.revoke(tokens.all())
            campaign.database.run("VACUUM")  # Deleted rows stay in the file until then.
        return path.read_bytes()
