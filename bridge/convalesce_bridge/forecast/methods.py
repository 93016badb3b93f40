"""Forecasts on the socket."""

from convalesce.campaign import Json, Translator
from convalesce_bridge.extensions import Method
from convalesce_bridge.forecast.futures import Forecast, prepare
from convalesce_bridge.session.guest import Guest
from convalesce_bridge.session.messages import Background, Steps

_PROGRESS_STEP = 0.02
_LONGEST_STEP_SECONDS = 0.002


def forecast(guest: Guest, params: dict[str, Json]) -> Background:
    return Background(_play(guest, prepare(guest.campaign, params, guest.viewer), guest.say))


def _play(guest: Guest, prepared: Forecast, say: Translator) -> Steps:
    told = 0.0
    for done, improved in prepared.glimpses(_LONGEST_STEP_SECONDS):
        if improved or done >= told + _PROGRESS_STEP:
            told, so_far = done, {"so_far": prepared.result(say)} if improved else {}
            yield guest.notification("forecast_progress", {"done": done} | so_far)
        else:
            yield None
    return prepared.result(say)


METHODS = (Method("forecast", forecast, players=True),)
