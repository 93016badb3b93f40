"""Forecasts on the socket."""

from collections.abc import Generator

from convalesce.campaign import Json, Translator
from convalesce_bridge.extensions import Method
from convalesce_bridge.forecast.futures import Forecast, prepare
from convalesce_bridge.session.guest import Guest
from convalesce_bridge.session.messages import Send

_PROGRESS_STEP = 0.02


def forecast(guest: Guest, params: dict[str, Json]) -> Generator[Send | None, None, Json]:
    return _play(guest, prepare(guest.campaign, params, guest.viewer), guest.say)


def _play(guest: Guest, prepared: Forecast, say: Translator) -> Generator[Send | None, None, Json]:
    told = 0.0
    for done in prepared.play_each():
        if done >= told + _PROGRESS_STEP:
            told = done
            yield guest.notification("forecast_progress", {"done": done})
        else:
            yield None
    return prepared.result(say)


METHODS = (Method("forecast", forecast, players=True),)
