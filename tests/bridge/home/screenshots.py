"""Take the manual's picture of the home page: `python -m tests.bridge.home.screenshots`."""

import asyncio
import os
import tempfile
from pathlib import Path

from convalesce_bridge.plugins.discovery import discover
from tests.bridge.board.screenshots import picture
from tests.bridge.home.homes import started
from tests.bridge.home.page import visiting
from tests.browser import chromium

CAMPAIGNS = {"vampire20": "Lyon by Night", "mothership1": "The Long Haul", "cthulhu7": "Blackwood"}


async def photograph(folder):
    async with started(folder, discover()) as home, chromium() as browser:
        for preset, name in CAMPAIGNS.items():
            demo = await home.call("demo", preset=f"presets.{preset}")
            await home.call("rename", campaign=demo["name"], name=name)
        screen = {"viewport": {"width": 1200, "height": 420}}
        async with visiting(browser, home.page, screen, color_scheme="dark") as gm:
            await gm.page.screenshot(path=picture("en", "home"))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["CONVALESCE_CONFIG"] = scratch
        asyncio.run(photograph(Path(scratch) / "campaigns"))
