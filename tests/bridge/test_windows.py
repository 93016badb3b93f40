"""What only Windows gets wrong. `.ci/platforms` runs these under Wine."""

import os
import subprocess
import sys

import pytest

from convalesce_bridge.client import connect
from tests.bridge.test_files import HIT, game, health_of_a_copy, side_files
from tests.conftest import COMMAND

__all__ = ["game"]
pytestmark = pytest.mark.skipif(os.name != "nt", reason="needs Windows")


def test_redirected_output_is_utf_8_whatever_the_code_page(game):
    assert not sys.flags.utf8_mode
    game.run("rename", "Ana", "Łucja 龍", spawn=True)
    assert "Łucja 龍" in game.run("show", spawn=True).stdout
    assert "Ζωή" in game.run("show", "Ζωή", status=1, spawn=True).stderr


@pytest.mark.parametrize("name", ["GAME.campaign", "game.Campaign ", "game.campaign::$DATA"])
def test_no_spelling_of_a_campaign_is_overwritten(game, name):
    before = game.path.read_bytes()
    game.run("export", name, "--overwrite", status=1)
    game.run("backup", name, status=1)
    assert game.path.read_bytes() == before


@pytest.mark.parametrize("name", ["NUL", "con.campaign", "COM1", "what?", "a:b:c"])
def test_a_name_that_windows_reserves_is_refused_as_such(terminal, name):
    assert "Windows does not" in terminal.run("new", name, "--preset", "d100", status=1).stderr
    assert not list(terminal.folder.iterdir())


def test_wildcards_reach_import_unexpanded(game):
    game.run("export", "a1.json")
    assert "1 character" in game.run("import", "a*.json", "--overwrite", spawn=True).stdout


def test_a_long_path(game):
    game.run("damage", "Ana", 1, "-c", f"\\\\?\\{game.path}")
    assert game.facts("Ana")["health"] == 99


def test_a_network_path(game):
    """`.ci/platforms` gives Wine the share that Windows has for each drive."""
    share = f"\\\\localhost\\{game.path.drive[0]}$\\{game.path.relative_to(game.path.anchor)}"
    game.run("damage", "Ana", 1, "-c", share)
    assert game.facts("Ana")["health"] == 99


# A test cannot click a window's cross. This calls what Windows calls then, from a thread as it
# does, and ends the process as soon as that returns.
CLOSING_CONSOLE = """
import ctypes, os, sys, threading
from convalesce_bridge.cli import main

def close():
    sys.stdin.readline()
    ctypes.windll.kernelbase.CtrlRoutine(2)
    os._exit(1)

threading.Thread(target=close, daemon=True).start()
main()
"""


async def test_a_closed_console_leaves_one_whole_file(game):
    game.command = [COMMAND[0], "-c", CLOSING_CONSOLE]
    server = game.serve(spawn=True, stdin=subprocess.PIPE)
    async with connect(server.socket, server.gm_token) as gm:
        await gm.command("damage", HIT)
        with server.process.stdin as keyboard:
            keyboard.write("\n")
    server.process.wait()
    assert (side_files(game), health_of_a_copy(game)) == ([], 99)
