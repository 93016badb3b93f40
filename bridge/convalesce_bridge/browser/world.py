"""What the Foundry module asks of the engine, for the copy of a campaign that a world keeps."""

import json
import zlib

from convalesce.api.fields import Json
from convalesce_bridge.browser.worker import Worker, forget_seed
from convalesce_bridge.campaign.campaign import Campaign
from convalesce_bridge.campaign.store.kinship import continues
from convalesce_bridge.home.games import describe_games
from convalesce_bridge.session.tokens import Tokens
from convalesce_bridge.tabletops.foundry.actors import Actors


def games(worker: Worker) -> Json:
    return describe_games(worker.installed, worker.say)


def new_campaign(worker: Worker, preset: str) -> bytes:
    chosen = worker.installed.presets_by_full_name[preset]
    with worker.scratch() as path:
        Campaign.create(path, worker.installed, chosen, language=worker.say.language).close()
        return path.read_bytes()


def checked(worker: Worker, name: str, data: bytes) -> bytes:
    """A file that the GM has chosen, if it is a whole campaign."""
    worker.check(name, data)
    return data


def shareable(worker: Worker, data: bytes) -> bytes:
    """The same campaign, with nothing that lets a reader into a server or foretells a die."""
    with worker.scratch() as path:
        path.write_bytes(data)
        with Campaign.open(path, worker.installed) as campaign:
            tokens = Tokens(campaign)
            tokens.revoke(tokens.all())
            forget_seed(campaign)
            campaign.database.run("VACUUM")  # Deleted rows stay in the file until then.
        return path.read_bytes()


def links(worker: Worker, world: str, data: bytes) -> int:
    """A checksum of which of this world's actors is which character."""
    with worker.scratch() as path:
        path.write_bytes(data)
        with Campaign.open(path, worker.installed) as campaign:
            characters = Actors(campaign, world, worker.say).characters()
    return zlib.crc32(json.dumps(characters, sort_keys=True).encode())


def holds_history(worker: Worker, length: int, data: bytes) -> bool:
    """`data` is two files, the first of this `length`. Whether it has all that the second has."""
    with worker.scratch() as first, worker.scratch() as second:
        first.write_bytes(data[:length])
        second.write_bytes(data[length:])
        with (
            Campaign.open(first, worker.installed) as later,
            Campaign.open(second, worker.installed) as earlier,
        ):
            return continues(later.database, earlier.database)
