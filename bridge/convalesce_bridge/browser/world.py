"""What the Foundry module asks of the engine, for the copy of a campaign that a world keeps."""

from convalesce.campaign import Campaign, Json
from convalesce_bridge.browser.host import Host
from convalesce_bridge.home.games import describe_games
from convalesce_bridge.tokens import Tokens


def games(host: Host) -> Json:
    return describe_games(host.installed, host.say)


def new_campaign(host: Host, preset: str) -> bytes:
    chosen = host.installed.presets_by_full_name[preset]
    with host.scratch() as path:
        Campaign.create(path, host.installed, chosen, language=host.say.language).close()
        return path.read_bytes()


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
