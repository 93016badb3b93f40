"""How a plugin says what it brings. Decorated classes are found in the plugin's module."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from types import ModuleType
from typing import Any, Literal, TypeAlias, TypeVar, dataclass_transform

import attrs
from attrs import field, frozen

from convalesce.api.fields import arg
from convalesce.api.text import Text

T = TypeVar("T")
Migration: TypeAlias = Callable[[dict[str, Any]], dict[str, Any]]

API_VERSION = 1


@frozen
class Preset:
    """A starting set of plugins and options.

    `demo` is a story: commands with their arguments. `labels` gives the game's own English for
    other plugins' labels and messages, such as `{"Name": "Callsign"}`. `omits` names the fields,
    choices and facts that the game does not have: forms, help and cards leave them out.
    On the home page, `title` is the game's name, and `asks` names the options that a GM is asked
    for on starting a campaign. A `Text` in its `entries` is put in the campaign's language.
    """

    name: str
    summary: Text | str
    plugins: Sequence[str]
    options: Mapping[str, object] = field(factory=dict)
    demo: Sequence[tuple[str, Mapping[str, object]]] = ()
    labels: Mapping[str, str] = field(factory=dict, kw_only=True)
    omits: Sequence[str] = field(default=(), kw_only=True)
    title: Text | str = field(default="", kw_only=True)
    asks: Sequence[str] = field(default=(), kw_only=True)
    entries: Mapping[str, Mapping[Any, Any]] = field(factory=dict, kw_only=True)


@frozen
class Risk:
    """In a forecast, the chance that the log gets an entry with this tag."""

    tag: str
    label: Text | str


@frozen
class Cost:
    """In a forecast, the mean total of `amount` over the log entries with this tag."""

    tag: str
    label: Text | str


@frozen
class Orders:
    """In a forecast, care orders to compare with the present ones."""

    name: str
    label: Text | str
    values: Mapping[str, object]


@frozen(kw_only=True)
class Plugin:
    """What the `declare` hook returns.

    `modules` are searched for hooks and classes, as the plugin's own module is.
    A plugin that is not `switchable` is always on. One that is `independent` promises that its
    hooks never use `Table.characters`, so that a forecast can leave the rest of the party out.
    One that acts `only_when_due` promises that `next_due` names every instant at which its
    periodic hooks do anything, so that a skip can pass over the others.
    One that takes over from others lists the ids that saved campaigns `formerly` knew them by.
    Its `sections` are the tables of a preset's file in which it keeps entries.
    """

    title: Text | str = ""
    summary: Text | str = ""
    requires: Sequence[str] = ()
    after: Sequence[str] = ()
    before: Sequence[str] = ()
    modules: Sequence[ModuleType] = ()
    presets: Sequence[Preset] = ()
    forecast: Sequence[Risk | Cost | Orders] = ()
    switchable: bool = True
    independent: bool = False
    only_when_due: bool = False
    formerly: Sequence[str] = ()
    sections: Sequence[str] = ()
    api: int = API_VERSION


@attrs.define
class Declaration:
    """What a decorator noted about a class."""

    role: Literal["component", "command", "extension", "options"]
    name: str = ""
    migrations: Sequence[Migration] = ()
    orders: bool = False
    needs: type | None = None
    example: str = ""
    players: bool = False
    on_dead: bool = False
    query: bool = False
    hidden: bool = False
    title: Text | str = ""

    @property
    def version(self) -> int:
        return len(self.migrations) + 1


def declaration_of(cls: type) -> Declaration:
    declaration: Declaration = cls.__convalesce__  # type: ignore[attr-defined]
    return declaration


def _declare(declaration: Declaration) -> Callable[[type[T]], type[T]]:
    if not isinstance(declaration.name, str):
        raise TypeError(f"a {declaration.role} needs a name, in brackets after the decorator")

    def decorate(cls: type[T]) -> type[T]:
        cls.__convalesce__ = declaration  # type: ignore[attr-defined]
        # Each generated method costs start-up time, and only stored state is compared.
        stored = declaration.role == "component"
        return attrs.frozen(cls, kw_only=True, eq=stored, repr=stored, slots=False)

    return decorate


@dataclass_transform(kw_only_default=True, frozen_default=True, field_specifiers=(arg,))
def component(
    name: str,
    *,
    migrations: Sequence[Migration] = (),
    orders: bool = False,
    needs: type | None = None,
) -> Callable[[type[T]], type[T]]:
    """Make a frozen class that characters, or the table, can carry, saved under this name.

    Each migration turns the saved data of one version into that of the next. With `orders`,
    the fields are standing orders: `care` sets them, and `downtime` overrides them for its span.
    One that `needs` another component counts as absent for as long as that one is not carried.
    """
    needed = getattr(needs, "__convalesce__", None)
    if needs is not None and not (
        isinstance(needs, type) and needed and needed.role == "component"
    ):
        raise TypeError(f"{name} needs {needs!r}. Give the class of one component")
    return _declare(Declaration("component", name, migrations, orders, needs))


@dataclass_transform(kw_only_default=True, frozen_default=True, field_specifiers=(arg,))
def command(
    name: str,
    *,
    example: str = "",
    players: bool = False,
    on_dead: bool = False,
    query: bool = False,
    hidden: bool = False,
    title: Text | str = "",
) -> Callable[[type[T]], type[T]]:
    """Make a command of a class with fields, a docstring and `run(self, table)`.

    With `players`, a player may give it for their own characters. With `on_dead`, it may name
    the dead. A `query` only answers: nothing that it does is kept. Screens call it by its `title`,
    which is otherwise its name with a capital. One that is `hidden` is in no list or menu.
    """
    return _declare(
        Declaration(
            "command",
            name,
            example=example,
            players=players,
            on_dead=on_dead,
            query=query,
            hidden=hidden,
            title=title or str(name).replace("-", " ").replace("_", " ").capitalize(),
        )
    )


@dataclass_transform(kw_only_default=True, frozen_default=True, field_specifiers=(arg,))
def extends(name: str) -> Callable[[type[T]], type[T]]:
    """Add fields, each with a default, to a command that has a field `added`.

    For `add` and `set`, the class's `apply(self, table, character)` is called every time.
    For `damage` and `heal`, hooks get the fields from `Effect.read`.
    """
    return _declare(Declaration("extension", name))


@dataclass_transform(kw_only_default=True, frozen_default=True, field_specifiers=(arg,))
def options(cls: type[T]) -> type[T]:
    """Make a class of the plugin's options, each with a default. Read it with `Table.options`."""
    return _declare(Declaration("options"))(cls)
