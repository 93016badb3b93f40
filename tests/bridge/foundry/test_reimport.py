"""A second import of an actor, and what a campaign remembers of the first."""

import pytest

from convalesce_bridge.importing.exports import export_campaign
from convalesce_bridge.tabletops.sync import Link, Links
from tests.bridge.foundry.samples import edited, investigator
from tests.bridge.foundry.test_import import CON, UUID, bring, some
from tests.support import campaign_with, facts

ARMOUR = "system.attribs.armor.value"
ANA = edited(investigator(), {UUID: "Actor.a", ARMOUR: "2"})


@pytest.fixture
def campaign():
    with campaign_with("cthulhu") as campaign:
        bring(campaign, ANA)
        yield campaign


def test_what_changed_in_the_file_comes_in_and_a_correction_stays(campaign):
    campaign.run("set", {"characters": ["Ana"], "max_health": 25, "armour": 5})
    revision = campaign.head.revision
    bring(campaign, ANA)
    assert campaign.head.revision == revision
    bring(campaign, edited(ANA, {CON: 62}))
    assert some(campaign, "Ana", "physique", "max_health", "armour") == [62, 25, 5]
    bring(campaign, ANA, overwrite=True)
    assert some(campaign, "Ana", "physique", "max_health", "armour") == [60, 12, 2]


def test_where_both_changed_the_file_wins_and_the_gm_is_told(campaign):
    campaign.run("set", {"characters": ["Ana"], "armour": 5})
    assert "in the file: 3 replaces 5" in bring(campaign, edited(ANA, {ARMOUR: "3"}))
    assert some(campaign, "Ana", "armour") == [3]


@pytest.mark.parametrize(
    ("con", "physique", "lost"),
    [(60, 45, 15), (70, 55, 15), (50, 45, 15), (45, 45, 15), (40, 40, 20)],
)
def test_lost_points_stay_lost_and_are_not_lost_twice(campaign, con, physique, lost):
    campaign.run("lose", {"character": "Ana", "stat": "physique", "amount": 15})
    bring(campaign, edited(ANA, {CON: con}))
    assert some(campaign, "Ana", "physique", "lost_physique") == [physique, lost]


def test_armour_that_the_file_no_longer_has_comes_off(campaign):
    bring(campaign, edited(ANA, {ARMOUR: None}))
    assert some(campaign, "Ana", "armour") == [0]


def test_an_import_that_was_undone_can_be_made_again(campaign):
    bring(campaign, edited(ANA, {CON: 70}))
    campaign.run("undo", {})
    bring(campaign, edited(ANA, {CON: 70}))
    assert some(campaign, "Ana", "physique") == [70]


def test_a_trait_comes_in_once_its_plugin_is_on():
    with campaign_with("cthulhu") as campaign:
        campaign.run("plugins", {"action": "disable", "plugin": "armour"})
        bring(campaign, ANA)
        campaign.run("plugins", {"action": "enable", "plugin": "armour"})
        bring(campaign, ANA)
        assert some(campaign, "Ana", "armour") == [2]


def test_an_export_remembers_the_actor_and_what_its_file_said(campaign):
    campaign.run("rename", {"character": "Ana", "name": "Anaïs"})
    campaign.run("set", {"characters": ["Anaïs"], "armour": 5})
    with campaign_with("d100") as other:
        bring(other, export_campaign(campaign))
        bring(other, edited(ANA, {CON: 70}))
        assert list(facts(other)) == ["Anaïs"]
        assert some(other, "Anaïs", "physique", "armour") == [70, 5]


def test_an_origin_as_the_first_release_kept_it_still_holds_and_so_do_lost_points():
    with campaign_with("cthulhu") as campaign:
        campaign.run("add", {"name": "Anaïs", "health": 12, "physique": 60})
        campaign.run("lose", {"character": "Anaïs", "stat": "physique", "amount": 15})
        Links(campaign, "foundry origins").put(Link("Actor.a", "c1"))
        bring(campaign, ANA)
        assert {name: each["physique"] for name, each in facts(campaign).items()} == {"Anaïs": 45}
