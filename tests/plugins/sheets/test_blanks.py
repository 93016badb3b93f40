"""A value that is blank on the sheet, or that we assumed, harms nobody."""

import pytest

from tests.bridge.foundry.samples import edited, investigator, marine, vampire
from tests.support import campaign_with, facts, import_documents

POOL = "system.advantages.bloodpool"


@pytest.fixture
def imported():
    campaigns = []

    def start(preset, sheet):
        campaigns.append(campaign := campaign_with(preset))
        import_documents(campaign, [("actor.json", sheet)], overwrite=False)
        return campaign

    yield start
    for campaign in campaigns:
        campaign.close()


def pass_time(campaign, duration):
    campaign.run("advance", {"duration": duration, "through": True})
    (found,) = facts(campaign).values()
    return found


@pytest.mark.parametrize("preset", ["vampire", "vampire20"])
@pytest.mark.parametrize(
    "sheet",
    [
        vampire(blood=0),
        vampire(blood=0, lethal=7),
        vampire(layout="PC", blood=0),
        vampire(layout="PC") | {"items": []},
        edited(vampire(blood=0), {"system.settings.variant": "kindredeast"}),
        edited(vampire(blood=0), {"type": "Mortal", "system.settings.variant": "ghoul"}),
        edited(vampire(blood=1), {"type": "Mage", "system.settings.hasbloodpool": True}),
    ],
)
def test_nobody_starves_of_a_pool_that_is_blank_or_not_for_living_on(imported, preset, sheet):
    campaign = imported(preset, sheet)
    before = facts(campaign)["Vic"]
    assert pass_time(campaign, "100d") == before
    assert before["torpor"] is False


def test_nights_cost_blood_once_the_pool_is_filled_in(imported):
    campaign = imported("vampire", vampire(blood=0))
    campaign.run("feed", {"character": "Vic", "amount": 1})
    hungry = pass_time(campaign, "2d")
    assert (hungry["blood"], hungry["lethal"]) == (0, 1)


def test_a_blank_humanity_is_no_torpor_of_a_thousand_years(imported):
    sheet = edited(vampire(), {"system.advantages.path.permanent": 0})
    assert facts(imported("vampire", sheet))["Vic"]["humanity"] == 7


@pytest.mark.parametrize(("generation", "pool"), [(14, 8), (15, 6)])
def test_a_thin_blooded_sheet_has_set_its_reserve_aside_already(imported, generation, pool):
    values = {"system.generation": generation + 1, f"{POOL}.max": pool}
    campaign = imported("vampire", edited(vampire(blood=2, lethal=2), values))
    campaign.run("mend", {"character": "Vic", "amount": 2})
    assert facts(campaign)["Vic"]["lethal"] == 0


@pytest.mark.parametrize("con", [None, 0])
def test_no_roll_against_a_blank_con_kills(imported, con):
    sheet = investigator(hp=0, con=con, siz=None, flags=["criticalWounds", "dying"])
    campaign = imported("cthulhu", edited(sheet, {"system.attribs.hp.max": 10}))
    assert pass_time(campaign, "1h")["dead"] is False


def test_health_below_0_and_stress_below_its_minimum_are_no_errors(imported):
    sheet = edited(marine(health=-2), {"system.other.stress": {"value": 3, "min": 5}})
    ana = facts(imported("mothership", sheet))["Ana"]
    assert (ana["health"], ana["stress"], ana["min_stress"]) == (0, 3, 5)
