"""Changing an option and changing it back, with time passing between, charges nothing twice."""

import itertools
from collections import defaultdict

import pytest

from convalesce import DAY, HOUR, MONTH, WEEK
from tests.plugins.random_tables import PRESETS, random_table
from tests.soak import SOAK
from tests.support import built_in

OTHER_VALUES = {
    "switch": [True, False],
    "number": [0, 1, 2, 5],
    "duration": ["10s", "1h", "5h"],
    "dice": ["1", "1d4"],
}
# Options that say when something happens are tried more often, and with closer times.
OF_TIMING = {
    "calendar.dawn": ["04:00", "07:00"],
    "calendar.dusk": ["08:00", "17:00", "19:00", "23:30"],
    "calendar.start": ["1925-03-15"],
    "calendar.months": ["Frost 40, Thaw 40, Seed 40"],
    "blood.paid_at": ["midnight", "dusk"],
    "major_wounds.week": ["campaign", "from_wound", "never"],
    "short_term_recovery.longer_than": ["1h", "3h"],
}


def a_calendar_day(earlier, later):
    return later // DAY > earlier // DAY


def a_night(earlier, later):
    """Midnight belongs to the day that it ends."""
    return a_calendar_day(earlier - 1, later - 1)


def a_span(seconds):
    return lambda earlier, later: later - earlier >= seconds


# By the id of a message, or of a roll's reason: what must lie between two such lines.
CHARGES = {
    "Pays {amount} blood for the night.": a_night,
    "Cannot pay for the night.": a_night,
    "Feeds: +{amount} blood.": a_night,
    "+{amount} Health.": a_night,
    "Short-term recovery": a_calendar_day,
    "Weekly roll for a major wound": a_span(WEEK),
    "Weekly roll for {condition}": a_span(WEEK),
    "Pays {amount} blood for the month: {left} left.": a_span(MONTH),
    "A month of therapy: {number}, {outcome}.": a_span(MONTH),
}
ONLY_IF_ROUTINE = ("Feeds: +{amount} blood.", "+{amount} Health.")


def charges(entries):
    """When each character met each charge. A line that was counted stands for its two ends."""
    found = defaultdict(list)
    for entry in entries:
        text = entry.text.values.get("why", entry.text) if entry.tag == "roll" else entry.text
        if text.id in CHARGES and (entry.weight == "routine" or text.id not in ONLY_IF_ROUTINE):
            times = [entry.time]
            if entry.times > 1:
                assert entry.last_time - entry.time > (entry.times - 2) * DAY, entry
                times.append(entry.last_time)
            found[entry.character, text.id, text.values.get("condition")] += times
    return found


def pass_time(table):
    rng = table.random
    to_the_evening = (18 * HOUR + 1800 - table.campaign.world.time) % DAY or HOUR
    seconds = rng.choice([to_the_evening, to_the_evening, HOUR, 7 * HOUR, 2 * DAY, 5 * DAY])
    table.answer_all()
    match rng.choice(["advance", "advance", "downtime", "rest"]):
        case "rest":
            table.attempt("rest", {"party": True, "for": seconds, "through": True})
        case skip:
            table.attempt(skip, {"duration": seconds, "through": True})
    table.answer_all()


def change_and_change_back(table, name):
    field, world = built_in().options[name], table.campaign.world
    usual = world.options.get(name, field.write(field.default))
    values = OF_TIMING.get(name) or field.choices or OTHER_VALUES[field.kind]
    for value in table.random.choice([other for other in values if other != usual]), usual:
        table.attempt("option", {"name": name, "value": value})
        table.act()
        pass_time(table)


def play(preset, seed):
    with random_table(preset, seed) as table:
        on = table.campaign.rules.plugins
        names = [name for name in built_in().options if name.partition(".")[0] in on]
        names += 2 * [name for name in names if name in OF_TIMING]
        table.random.shuffle(names)
        for count, name in enumerate(names, 1):
            change_and_change_back(table, name)
            if count % 4 == 0:
                table.make_trouble()
        return charges(table.entries)


@pytest.mark.parametrize("preset", PRESETS)
def test_nothing_is_charged_twice_for_one_period(preset):
    compared = 0
    for seed in range(5 if SOAK else 2):
        for (character, charge, _), times in play(preset, seed).items():
            for earlier, later in itertools.pairwise(sorted(times)):
                assert CHARGES[charge](earlier, later), (seed, character, charge, earlier, later)
                compared += 1
    assert compared > 10
