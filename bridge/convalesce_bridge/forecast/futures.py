"""Playing a character's future many times, on copies, with the campaign's real plugins."""

from __future__ import annotations

import bisect
import math
from collections import Counter
from collections.abc import Iterator, Mapping

import attrs
from attrs import Factory, define

from convalesce import (
    DAY,
    WEEK,
    Character,
    Cost,
    Duration,
    Orders,
    Refused,
    Risk,
    Text,
    arg,
    command,
)
from convalesce.api import known_names
from convalesce.api.errors import Invalid
from convalesce.api.fields import Json, build, fields_of
from convalesce.engine.describing import describe_fully
from convalesce.state.records import Roster
from convalesce.state.values import State
from convalesce.views.translation import Translator
from convalesce.views.viewer import GM, Viewer
from convalesce_bridge.campaign.campaign import Campaign
from convalesce_bridge.forecast.paths import Future, Paths
from convalesce_bridge.session.view import view_of

MOST_RUNS = 20_000
MOST_WEEKS = 520

# Fewer runs than this are not worth showing.
_LEAST_SHOWN = 20
_USUAL_RUNS = 1_000
_USUAL_WEEKS = 26
# Under three times the `Paths.work` of a usual forecast. It is counted, not timed, so that the same
# campaign gives the same figures on any computer.
_USUAL_WORK_AT_MOST = 25_000
_AS_NOW = Orders("as_now", Text("As now"), {})
_DEATH = Risk(known_names.DEATH, Text("Death"))


@command("forecast")
class ForecastRequest:
    character: Character = arg(Text("Character"))
    weeks: int = arg(
        Text("Weeks to look ahead"), default=_USUAL_WEEKS, minimum=1, maximum=MOST_WEEKS
    )
    runs: int = arg(Text("Futures to play"), default=_USUAL_RUNS, minimum=1, maximum=MOST_RUNS)
    by: Duration | None = arg(Text("Answer for this one date"), default=None, minimum=1)
    compare: bool = arg(Text("Compare other care orders"), default=True)


@define
class Tally:
    """What came of all the runs under one set of orders."""

    runs: int = 0
    is_done: bool = False
    used_dice: bool = False
    recovered_after: list[int] = Factory(list)
    runs_with: Counter[str] = Factory(Counter)
    amounts: Counter[str] = Factory(Counter)

    def add(self, future: Future, times: int = 1) -> None:
        self.runs += times
        self.used_dice |= future.used_dice
        if future.recovered_after is not None:
            self.recovered_after += [future.recovered_after] * times
        for tag in {tag for tag, _ in future.marks}:
            self.runs_with[tag] += times
        for tag, amount in future.marks:
            self.amounts[tag] += amount * times


class Forecast:
    """It copies what it needs at once, so `play` may run while the campaign moves on."""

    def __init__(self, campaign: Campaign, request: ForecastRequest, viewer: Viewer = GM) -> None:
        self._request, self._installed = request, campaign.installed
        self._id = request.character.id
        self._horizon = request.by or request.weeks * WEEK
        present = campaign.sandbox()
        if not viewer.gm:
            present.drop_secrets()
        state, rules = present.state, campaign.rules
        record = state.characters[self._id]
        if not record.active:
            raise Refused(
                Text("Time passes {name} by: there is nothing to forecast.", name=record.name)
            )
        if not (present.vital_bar(self._id) or present.needs_healing(self._id)):
            reason = Text(
                "No rule that is on heals {name}: there is nothing to forecast.", name=record.name
            )
            raise Refused(reason)
        if self._horizon > MOST_WEEKS * WEEK:
            raise Refused(
                Text("A forecast looks {limit} weeks ahead at most.", limit=MOST_WEEKS), field="by"
            )
        plugins = [plugin.about for plugin in rules.plugins.values()]
        alone = all(about.independent or not about.switchable for about in plugins)
        involved = _with_those_named_in_orders(campaign, record.id)
        characters = Roster.of(
            attrs.evolve(other, rolls="auto")
            for other in state.characters.values()
            if not alone or other.id in involved
        )
        world = attrs.evolve(
            state.world,
            waiting=tuple(e for e in state.world.waiting if e.character in (None, *characters)),
            skip=None,
            paused=None,
        )
        self._state = State(world, characters)
        declared = [item for about in plugins for item in about.forecast]
        self._risks = [_DEATH, *(item for item in declared if isinstance(item, Risk))]
        self._costs = [item for item in declared if isinstance(item, Cost)]
        own_orders = view_of(campaign).description(self._id).orders.keys()
        self._plans = [_AS_NOW] + [
            item
            for item in declared
            if request.compare and isinstance(item, Orders) and item.values.keys() <= own_orders
        ]
        self._tallies: list[Tally] = []

    def paths(self, orders: Mapping[str, Json], *, shared: bool = True) -> Paths:
        return Paths(self._installed, self._state, self._id, self._horizon, orders, shared=shared)

    def play_each(self, longest_step: float = math.inf) -> Iterator[float]:
        """Play the futures one by one, and give the share of the work that is done as it goes.

        A future that takes more than `longest_step` seconds is played in several steps. Rules
        whose futures are costly get fewer runs than were asked for, and so a wider margin.
        """
        runs, self._tallies = self._request.runs, [Tally() for _ in self._plans]
        ambition = max(1, runs / _USUAL_RUNS) * max(1, self._horizon / (_USUAL_WEEKS * WEEK))
        budget = _USUAL_WORK_AT_MOST * ambition
        for number, (orders, tally) in enumerate(zip(self._plans, self._tallies, strict=True)):
            paths, left = self.paths(orders.values), len(self._plans) - number
            share = max(1, budget / (left if number else min(2, left)))  # The present ones first.
            while not tally.is_done:
                for future in paths.follow(tally.runs, longest_step):
                    if future:  # If it used no dice, every other run would be the same.
                        tally.add(future, times=1 if future.used_dice else runs - tally.runs)
                        tally.is_done = tally.runs == runs or paths.work >= share
                    done = max(tally.runs / runs, min(paths.work / share, 1 - 1 / runs))
                    yield (number + (1 if tally.is_done else done)) / len(self._plans)
            budget -= paths.work

    def glimpses(self, longest_step: float = math.inf) -> Iterator[tuple[float, bool]]:
        """The same, and whether `result` has improved enough to be shown again."""
        plan, next_look = 0, _LEAST_SHOWN
        for done in self.play_each(longest_step):
            tally = self._tallies[plan]
            worth_a_look = tally.is_done or tally.runs >= next_look
            if worth_a_look:  # Four times the runs halves the margin.
                plan, next_look = (
                    (plan + 1, _LEAST_SHOWN) if tally.is_done else (plan, 4 * tally.runs)
                )
            yield done, worth_a_look and done < 1

    def result(self, say: Translator) -> dict[str, Json]:
        """From the futures played so far. Its margin is that of the orders that have the fewest."""
        begun = [pair for pair in zip(self._plans, self._tallies, strict=True) if pair[1].runs]
        runs = min(tally.runs for _, tally in begun)
        # The Dvoretzky-Kiefer-Wolfowitz bound: at 95%, it holds for all weeks at once.
        margin = min(1.0, math.sqrt(math.log(2 / 0.05) / (2 * runs)))
        plans = [self._sum_up(*pair, say) for pair in begun]
        answer = {
            key: value for key, value in plans[0].items() if key not in ("name", "label", "orders")
        }
        return answer | {
            "character": self._id,
            "name": self._state.characters[self._id].name,
            "runs": runs,
            "horizon": self._horizon,
            "by_when": say(Text.moment(self._state.world.time + self._horizon)),
            "margin": margin if any(tally.used_dice for _, tally in begun) else 0.0,
            "labels": {
                "risks": {risk.tag: say(risk.label) for risk in self._risks},
                "costs": {cost.tag: say(cost.label) for cost in self._costs},
            },
            "comparison": plans,
        }

    def _first_day_by(self, wait: int, say: Translator) -> str:
        """Tell the first day that starts once the wait is over, since `by` means a day's start."""
        days = (self._state.world.time + wait) / DAY
        return say(Text.moment(DAY * (math.ceil(days) if wait else math.floor(days))))

    def _sum_up(self, orders: Orders, tally: Tally, say: Translator) -> dict[str, Json]:
        runs, times = tally.runs, sorted(tally.recovered_after)

        def time_until(share: float) -> int | None:
            needed = math.ceil(share * runs)
            return times[needed - 1] if needed <= len(times) else None

        def days_until(share: float) -> int | None:
            return None if (wait := time_until(share)) is None else math.ceil(wait / DAY)

        def date_of(share: float) -> str | None:
            return None if (wait := time_until(share)) is None else self._first_day_by(wait, say)

        return {
            "name": orders.name,
            "label": say(orders.label),
            "orders": dict(orders.values),
            "recovered": len(times) / runs,
            "recovered_by_week": [
                bisect.bisect_right(times, end) / runs
                for end in range(WEEK, self._horizon + 1, WEEK)
            ],
            "median_day": days_until(0.5),
            "p90_day": days_until(0.9),
            "median_when": date_of(0.5),
            "p90_when": date_of(0.9),
            "risks": {risk.tag: tally.runs_with[risk.tag] / runs for risk in self._risks},
            "costs": {cost.tag: tally.amounts[cost.tag] / runs for cost in self._costs},
        }


def prepare(campaign: Campaign, args: Mapping[str, Json], viewer: Viewer) -> Forecast:
    """A player may forecast only their own characters."""
    for unknown in args.keys() - fields_of(ForecastRequest).keys():
        raise Invalid(Text("“{command}” takes no {field}.", command="forecast", field=unknown[:60]))
    if isinstance(words := args.get("by"), str):
        args = {**args, "by": _time_until(campaign, words)}
    table = campaign.sandbox().table
    request = build(ForecastRequest, args, lambda who, _: table.handle(campaign.find(who, viewer)))
    return Forecast(campaign, request, viewer)


def _time_until(campaign: Campaign, words: str) -> int:
    """`words` are a duration, a day or a date."""
    try:
        at = campaign.sandbox().time_meant(words, forwards=True)
    except Invalid as error:
        raise fields_of(ForecastRequest)["by"].refusal(error.reason, words) from None
    if at <= campaign.world.time:
        reason = Text("A forecast looks ahead, and {when} has come.", when=Text.moment(at))
        raise Invalid(reason, field="by")
    return at - campaign.world.time


def _with_those_named_in_orders(campaign: Campaign, character_id: str) -> set[str]:
    orders = describe_fully(campaign.sandbox().table, character_id).orders
    return {character_id, *(value["id"] for value in orders.values() if isinstance(value, dict))}
