"""Checking a campaign, backing it up by itself, and putting a backup back."""

from __future__ import annotations

import contextlib
import time
from collections.abc import Callable
from pathlib import Path

from attrs import evolve

from convalesce.campaign.campaign import Campaign
from convalesce.campaign.installed import Installed
from convalesce.state.values import State
from convalesce.store import disk, schema
from convalesce.store.database import Database
from convalesce.store.errors import Damaged, NoCampaign, cannot_write
from convalesce.store.journal import Revision
from convalesce.store.soundness import require_intact

AUTOMATIC_BACKUPS = 5
_ABANDONED_SECONDS = 3600


def require_sound(campaign: Campaign) -> None:
    """Read all that any command could: every revision, undone or not, and every line."""
    database, journal = campaign.database, campaign.journal
    with database.transaction(write=False):
        require_intact(database)
        for (number,) in database.run("SELECT revision FROM journal"):
            journal.world(number)
            journal.images(number)
            for page in journal.logs.of(number):
                with database.decoding():
                    list(page.newest_first())


def back_up_automatically(campaign: Campaign) -> Path:
    """Keep the last few, and return their folder.

    Neither a damaged file nor a server that is merely restarted pushes an older one out.
    """
    path = campaign.database.path
    assert path is not None
    folder, mark = path.with_name(f"{path.name}.backups"), f"r{campaign.head.revision}.backup"
    require_intact(campaign.database)
    try:
        folder.mkdir(0o700, exist_ok=True)
        kept = sorted(folder.glob("*.r[0-9]*.backup"), key=lambda file: file.stat().st_mtime_ns)
        if not (kept and kept[-1].name.endswith(f".{mark}")):
            kept.append(campaign.database.backup(disk.dated_beside(folder / path.name, mark)))
        for old in kept[:-AUTOMATIC_BACKUPS]:
            old.unlink(missing_ok=True)
        for partial in folder.glob(f"{disk.PARTIAL}*"):
            if time.time() - partial.stat().st_mtime > _ABANDONED_SECONDS:
                partial.unlink(missing_ok=True)
    except OSError as error:
        raise cannot_write(folder, error) from error
    return folder


def restore(
    path: Path, backup: Path, installed: Installed, forget_ids: Callable[[Campaign], None]
) -> Path | None:
    """Make the campaign at `path` what the backup holds. Return the copy of what was there.

    A sound file is changed in one transaction, which a server follows. As with undo, its tokens
    and notes stay, unless the backup is another campaign's: then `forget_ids` is called.
    """
    with contextlib.closing(Database.copy_of(backup)) as source, contextlib.ExitStack() as stack:
        saved = Campaign(source, installed)
        require_sound(saved)
        try:
            campaign = stack.enter_context(Campaign.open(path, installed))
            require_intact(campaign.database)
        except (Damaged, NoCampaign):
            if path.is_dir():
                raise
            stack.close()
            kept = _move_aside(path)
            source.backup(path)
            return kept
        with campaign.database.transaction():
            campaign.catch_up()
            kept = campaign.database.backup(reason="before-restore")
            _take_history(campaign, saved)
            if not _is_same_campaign(campaign.state, saved.state):
                forget_ids(campaign)
        return kept


def _take_history(campaign: Campaign, saved: Campaign) -> None:
    """Revisions and ids go on rising, so that nobody takes a new one for one they have seen."""
    for table in schema.HISTORY:
        campaign.database.run(f"DELETE FROM {table}")
        for row in saved.database.run(f"SELECT * FROM {table}"):
            campaign.database.run(f"INSERT INTO {table} VALUES ({','.join('?' * len(row))})", *row)
    number = max(campaign.head.revision, saved.head.revision) + 1
    step = saved.head._replace(
        revision=number, kind="restore", label="", base=saved.head.revision, origin=number
    )
    world = evolve(saved.world, last_id=max(saved.world.last_id, campaign.world.last_id))
    campaign.journal.append(Revision(step, saved.state, evolve(saved.state, world=world)))


def _is_same_campaign(one: State, other: State) -> bool:
    """Seeds are random unless chosen, so some character must also have kept their name."""
    shared = one.characters.keys() & other.characters.keys()
    alike = any(one.characters[id_].name == other.characters[id_].name for id_ in shared)
    return one.world.seed == other.world.seed and (alike or not shared)


def _move_aside(path: Path) -> Path | None:
    """With its wal, which SQLite will find under the new name."""
    kept, wal = disk.dated_beside(path, "before-restore"), disk.side_file(path, "wal")
    try:
        if found := path.is_file():
            path.rename(kept)
        if wal.exists():
            wal.rename(disk.side_file(kept, "wal"))
        wal.with_name(f"{wal.name.removesuffix('wal')}shm").unlink(missing_ok=True)
    except OSError as error:
        raise cannot_write(path, error) from error
    return kept if found else None
