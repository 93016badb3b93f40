"""Unconsciousness, dying and death at 0 Health, with first aid and medicine."""

from convalesce import Plugin, Text, hookimpl
from convalesce_rules.dying.peril import (
    Options,
    Peril,
    SetPeril,
    describe,
    needs_healing,
    next_due,
    on_change,
    on_heal,
    on_health_lost,
    on_major_wound,
    on_revive,
    refuse,
)
from convalesce_rules.dying.treatment import Treat, apply_healing

__all__ = [
    "Options",
    "Peril",
    "SetPeril",
    "Treat",
    "apply_healing",
    "describe",
    "needs_healing",
    "next_due",
    "on_change",
    "on_heal",
    "on_health_lost",
    "on_major_wound",
    "on_revive",
    "refuse",
]


@hookimpl
def declare() -> Plugin:
    return Plugin(
        title=Text("Dying"), requires=["health"], after=["major_wounds"], independent=True
    )
