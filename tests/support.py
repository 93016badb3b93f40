"""Campaigns in memory, with plugins made on the spot."""

import functools
from types import SimpleNamespace

from convalesce.host.campaign import Campaign
from convalesce.host.installed import Installed, entry_point_sources
from convalesce.host.presets import find_preset
from convalesce.host.viewer import GM
from convalesce_bridge.discovery import LOCALES


def plugin(*members):
    return SimpleNamespace(**{member.__name__: member for member in members})


@functools.cache
def built_in():
    return installed_with()


def installed_with(**plugins):
    local = [(name, lambda source=source: source) for name, source in plugins.items()]
    return Installed(entry_point_sources() + local, LOCALES)


def campaign_with(preset, path=None, seed=1, **plugins):
    installed = installed_with(**plugins) if plugins else built_in()
    campaign = Campaign.create(path, installed, find_preset(installed, preset), seed=seed)
    for name in plugins:
        campaign.run("plugins", {"action": "enable", "plugin": name})
    return campaign


def facts(campaign):
    """Everyone's facts, by name."""
    return {card["name"]: card["facts"] for card in campaign.scene().show(GM)["characters"]}
