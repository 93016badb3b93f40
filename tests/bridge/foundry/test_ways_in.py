"""Reaching the module, and living beside other modules and hasty hands."""

import pytest

from convalesce import DAY
from tests.bridge.foundry.samples import marine

pytestmark = pytest.mark.slow


@pytest.fixture
def table(sit_down):
    return sit_down("mosh", "mothership1")


@pytest.mark.parametrize(
    "way",
    [
        "new (menus.get('convalesce.status').type)().render(true)",
        "keybindings.get('convalesce.status').onDown()",
    ],
)
def test_with_no_list_of_players_the_gm_still_reaches_a_question_that_was_closed(table, way):
    table.gm.do("document.querySelector('#players').hidden = true")
    table.gm.do("await game.time.advance(args[0])", 3 * DAY)
    table.gm.reply(press="×")
    table.gm.do(way)
    assert table.gm.dialogs.locator("[type=password]").count() == 0
    table.gm.reply(press="Time is not in sync until you answer. Click here.")
    assert "jumped ahead by 3 days" in table.gm.text("dialog")


def test_setting_the_year_heals_nobody_by_a_hasty_confirm(table):
    table.add(marine(health=4))
    table.gm.do("await game.time.advance(args[0])", 703_106 * DAY)
    table.gm.click("Confirm", "dialog")
    assert table.gm.dialogs.count() == 1
    assert (table.show()["time"], table.facts("Ana", "health")) == (0, 4)


def test_our_flags_redraw_our_panel_and_not_the_sheet(table):
    table.add(marine())
    drawn = table.world("sheetsDrawn")
    table.run("note", characters=["Ana"], text="Limps", seen_by="all")
    assert (table.world("sheetsDrawn"), "Limps" in table.gm.text("#sheet")) == (drawn, True)


def test_simple_calendars_date_is_taken(table):
    """On a stand-in for its API."""
    table.gm.do(
        """window.SimpleCalendar = {api: {
          timestampToDate: () => ({year: 1925, month: 0, day: 14, hour: 0, minute: 0, second: 0}),
          getTimeConfiguration: () => ({hoursInDay: 24, minutesInHour: 60, secondsInMinute: 60}),
          getAllMonths: () => world.calendar.months.map((numberOfDays) => ({numberOfDays})),
        }};
        Hooks.callAll("canvasReady")"""
    )
    assert table.show()["date"] == "1925-01-15"
