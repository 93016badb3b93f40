import contextlib
import json
import shutil
import sqlite3
import subprocess
import sys
from pathlib import Path

import pytest

from convalesce import Refused
from convalesce.views.viewer import GM, Viewer
from convalesce_bridge.campaign.backups import require_sound
from convalesce_bridge.campaign.campaign import Campaign
from convalesce_bridge.campaign.store import schema, stamps
from convalesce_bridge.importing.exports import export_campaign, import_campaign
from convalesce_bridge.session.tokens import Tokens
from convalesce_bridge.session.view import view_of
from tests.core.test_released import RELEASED
from tests.support import built_in, campaign_with, exported, facts

HIT = {"party": True, "amount": 1}


@pytest.fixture
def path(tmp_path):
    with campaign_with("d100", tmp_path / "a.campaign") as campaign:
        campaign.run("add", {"name": "Ana", "health": 20, "physique": 40})
    return tmp_path / "a.campaign"


def sql(path, statement):
    with contextlib.closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def test_new_never_overwrites(path):
    before = contents(path.parent)
    with pytest.raises(Refused, match="already exists"):
        campaign_with("vampire", path)
    assert contents(path.parent) == before


@pytest.mark.parametrize(
    ("spoil", "told"),
    [
        (lambda path: sql(path, "PRAGMA user_version = 99"), "newer release"),
        (lambda path: sql(path, "PRAGMA application_id = 7"), "not a Convalesce campaign"),
        (lambda path: path.write_text("My notes\n" * 99), "not a Convalesce campaign"),
        (lambda path: path.write_text(""), "not a Convalesce campaign"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "damaged or cut short"),
        (lambda path: sql(path, "UPDATE characters SET data = '{'"), "damaged"),
    ],
)
def test_a_file_that_cannot_be_opened_is_named_and_left_untouched(path, spoil, told):
    spoil(path)
    before = contents(path.parent)
    with pytest.raises(Refused, match=f"a.campaign.*{told}"):
        Campaign.open(path, built_in())
    assert contents(path.parent) == before


def test_a_format_migration_is_whole_or_nothing_and_follows_a_backup(path, monkeypatch):
    def add_table(run):
        run("CREATE TABLE later (x)")

    def fail(run):
        raise OSError("interrupted")

    sql(path, "PRAGMA user_version = 1")
    monkeypatch.setattr(schema, "MIGRATIONS", [add_table, fail])
    with pytest.raises(OSError, match="interrupted"):
        Campaign.open(path, built_in())
    assert sql(path, "PRAGMA user_version") == [(1,)]
    monkeypatch.setattr(schema, "MIGRATIONS", [add_table])
    Campaign.open(path, built_in()).close()
    assert (sql(path, "PRAGMA user_version"), sql(path, "SELECT * FROM later")) == ([(2,)], [])
    backups = list(path.parent.glob("*.before-upgrade"))
    assert [sql(backup, "PRAGMA user_version") for backup in backups] == [[(1,)]] * 2


def test_a_damaged_file_of_format_1_is_left_as_it_is(tmp_path):
    path = Path(shutil.copy(RELEASED / "format-1.campaign", tmp_path))
    sql(path, "UPDATE journal SET log = '[' WHERE revision = 3")
    before = contents(tmp_path)
    with pytest.raises(Refused, match="damaged"):
        Campaign.open(path, built_in())
    assert contents(tmp_path) == before


@pytest.mark.parametrize("races", [1, 3])
def test_a_command_that_loses_a_race_runs_again_on_the_new_state(path, races):
    with Campaign.open(path, built_in()) as one, Campaign.open(path, built_in()) as other:
        left = list(range(races))

        def work(engine):
            if left:
                left.pop()
                other.run("damage", HIT)
            return engine.play("damage", HIT)

        one.transact(work)
        other.catch_up()
        assert facts(one) == facts(other)
        assert facts(one)["Ana"]["health"] == 19 - races


def test_ticks_that_change_no_one_make_one_undo_step(path):
    with Campaign.open(path, built_in()) as campaign:
        campaign.run("damage", HIT)
        for _ in range(30):
            campaign.transact(
                lambda engine: engine.play("advance", {"duration": "1h"}), kind="tick"
            )
        hours = []
        for _ in range(3):
            campaign.run("undo", {})
            hours.append(campaign.world.time // 3600)
        assert hours == [24, 23, 0]


def test_import_replaces_characters_only_when_told_and_can_be_undone(path):
    with Campaign.open(path, built_in()) as campaign, campaign_with("vampire") as other:
        other.run("add", {"name": "Vic", "nature": "vampire"})
        document = exported(other)
        player = Tokens(campaign).issue(Viewer(characters=frozenset({"c1"})))
        with pytest.raises(Refused, match="has characters"):
            import_campaign(campaign, document, "x.json", overwrite=False)
        import_campaign(campaign, document, "x.json", overwrite=True)
        assert facts(campaign) == facts(other)
        assert Tokens(campaign).find(player.secret) is None
        assert {entry["name"] for entry in view_of(campaign).recent_log(GM, None, 9)} == {"Vic"}
        campaign.run("undo", {})
        assert list(facts(campaign)) == ["Ana"]


def health(document):
    return document["characters"][0]["components"]["health"]["data"]


@pytest.mark.parametrize(
    ("spoil", "told"),
    [
        (lambda d: d.update(convalesce=99), "newer release"),
        (lambda d: d.pop("log"), "keys"),
        (lambda d: d["world"].update(time="3"), "world.time"),
        (lambda d: d["world"].update(plugins="health"), "world.plugins"),
        (lambda d: d["world"].update(options={"minor_wounds.per_day": "x"}), "per_day"),
        (lambda d: d["characters"].append(d["characters"][0]), "Ana needs a name and an id"),
        (lambda d: d["characters"][0].update(name="A\x1b"), "control"),
        (lambda d: health(d).update(current=99), "Ana.*from 0 to 20"),
        (lambda d: health(d).update(current=2.5), "Ana.*current"),
        (lambda d: health(d).update(curent=2), "Ana.*curent"),
    ],
)
def test_a_spoilt_export_is_refused_with_the_cause(path, spoil, told):
    with Campaign.open(path, built_in()) as campaign, campaign_with("d100") as empty:
        document = exported(campaign)
        spoil(document)
        with pytest.raises(Refused, match=told):
            import_campaign(empty, document, "x.json", overwrite=False)
        assert empty.head.revision == 0


@pytest.mark.parametrize("spelt", ["1.0", '"1"', "null"])
def test_an_export_whose_numbers_were_rewritten_is_refused_with_the_cause(spelt):
    campaign = campaign_with("d100")
    document = export_campaign(campaign) | {"convalesce": json.loads(spelt)}
    with pytest.raises(Refused, match=f"a.json gives its format as {spelt}"):
        import_campaign(campaign, document, "a.json", overwrite=False)


def test_a_file_that_is_copied_between_two_commands_is_whole(tmp_path):
    with campaign_with("d100", tmp_path / "game.campaign") as campaign:
        campaign.run("add", {"name": "Ana", "health": 12})
        assert [path.name for path in tmp_path.iterdir()] == ["game.campaign"]
        copy = Path(shutil.copy(tmp_path / "game.campaign", tmp_path / "copy.campaign"))
    with Campaign.open(copy, built_in()) as copied:
        assert facts(copied)["Ana"]["health"] == 12


def crash_in(path, *statements):
    """Leave the file as a process does that is killed after these statements."""
    program = "import os, sqlite3, sys; db = sqlite3.connect(sys.argv[1], isolation_level=None)\n"
    program += "for sql in sys.argv[2:]: db.execute(sql).fetchall()\nos._exit(0)"
    subprocess.run([sys.executable, "-c", program, path, *statements], check=True)


def test_a_file_of_format_2_opens_with_the_wal_that_a_crash_left(tmp_path):
    path = Path(shutil.copy(RELEASED / "format-2.campaign", tmp_path))
    token = "INSERT INTO tokens (secret) VALUES ('last')"
    crash_in(path, "BEGIN", token, stamps.RAISE.replace("?", "7"), "COMMIT")
    assert Path(f"{path}-wal").stat().st_size
    with Campaign.open(path, built_in()) as campaign:
        require_sound(campaign)
        assert campaign.database.run("SELECT 1 FROM tokens WHERE secret = 'last'")
    assert sql(path, "PRAGMA journal_mode") == [("delete",)]
    assert not list(tmp_path.glob("*-wal"))


@pytest.mark.parametrize("put_back", [False, True])
def test_the_journal_of_a_commit_that_was_cut_off_serves_only_its_own_file(tmp_path, put_back):
    path = tmp_path / "game.campaign"
    with campaign_with("d100", path) as campaign:
        campaign.run("add", {"name": "Ana", "health": 12})
        older = path.read_bytes()
        campaign.run("damage", {"characters": ["Ana"], "amount": 3})
    filler = "INSERT INTO replies VALUES (0, 'key', zeroblob(500000))"
    begun = "PRAGMA cache_size = 1", "BEGIN", stamps.RAISE.replace("?", "7")
    crash_in(path, *begun, "DELETE FROM characters", filler)
    assert Path(f"{path}-journal").exists()
    if put_back:
        path.write_bytes(older)
    with Campaign.open(path, built_in()) as campaign:
        require_sound(campaign)
        assert facts(campaign)["Ana"]["health"] == (12 if put_back else 9)
        assert len(campaign.database.warnings) == put_back
