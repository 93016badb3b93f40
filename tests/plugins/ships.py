"""A third party's vital bar, for rules that must work with any."""

from convalesce import Bar, Fact, arg, component, extends, hookimpl
from tests.support import plugin


@component("hull")
class Hull:
    left: int
    maximum: int


@extends("add")
class AddHull:
    hull: int | None = arg("Hull", default=None)

    def apply(self, table, character):
        if self.hull:
            character.put(Hull(left=self.hull, maximum=self.hull))


@hookimpl
def apply_blow(character, blow):
    if hull := character.get(Hull):
        character.update(Hull, left=max(0, hull.left - blow.amount))


@hookimpl
def describe(character):
    if hull := character.get(Hull):
        yield Bar("hull", "Hull", hull.left, hull.maximum, vital=True)
        yield Fact("hull", hull.left)


SHIPS = {"ships": plugin(Hull, AddHull, apply_blow, describe)}
