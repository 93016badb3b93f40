"""Reading one plugin: its hooks and its decorated classes."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from types import FunctionType, MethodType, ModuleType
from typing import Any, NamedTuple

import attrs
from attrs import Factory, define

from convalesce.api.declarations import API_VERSION, Plugin, declaration_of
from convalesce.api.errors import Refused
from convalesce.api.fields import Field, declarer_of, fields_of
from convalesce.api.hooks import PROJECT
from convalesce.api.stats import Stat, declarations_of, stats_in
from convalesce.api.text import Text
from convalesce.registry.sources import OUR_PACKAGES

_DECLARABLE = (FunctionType, MethodType, type, Stat)
_METHODS = {"command": "run", "add": "apply", "set": "apply"}


class Name(NamedTuple):
    """A word that one plugin of a campaign may use: as a command, a hook, a field or an alias."""

    kind: str
    word: str


@define(eq=False, repr=False)
class Loaded:
    """A plugin that could be read. Each of its `hooks` is a hook's name and a function."""

    id: str
    source: object
    about: Plugin
    locale: Path | None = None
    hooks: list[tuple[str, Callable[..., Any]]] = Factory(list)
    specs: dict[str, Callable[..., Any]] = Factory(dict)
    components: dict[str, type] = Factory(dict)
    commands: dict[str, type] = Factory(dict)
    extensions: list[tuple[str, type]] = Factory(list)
    options: type | None = None

    @property
    def built_in(self) -> bool:
        return isinstance(self.source, ModuleType) and self.source.__name__.startswith(OUR_PACKAGES)

    @property
    def option_fields(self) -> dict[str, Field]:
        """Its options, by their full names."""
        fields = fields_of(self.options) if self.options else {}
        return {f"{self.id}.{name}": field for name, field in fields.items()}

    def members(self) -> Iterator[tuple[str, Any]]:
        """What its modules define. What they import from another plugin stays that plugin's."""
        seen: list[object] = []
        for source in self.source, *self.about.modules:
            for name in dir(source):
                # `__builtins__` and the like are no collections of the plugin's own.
                value: Any = None if name.startswith("__") else getattr(source, name, None)
                for member in stats_in(value) or [value]:
                    declarable = isinstance(member, _DECLARABLE)
                    if declarable and _own(member, source) and member not in seen:
                        seen.append(member)
                        yield name, member

    def with_members(self, members: Iterable[object]) -> Loaded:
        """The same plugin with more functions and classes. A `Plugin` among them is its promise."""
        copied = attrs.evolve(
            self, hooks=[*self.hooks], commands={**self.commands}, extensions=[*self.extensions]
        )
        for member in members:
            if isinstance(member, Plugin):
                copied.about = attrs.evolve(self.about, independent=member.independent)
            elif isinstance(member, type):
                _note_class(copied, member)
            elif isinstance(member, FunctionType):
                _note_function(copied, member.__name__, member)
            else:
                raise TypeError(f"{member!r:.100} is no hook and no declared class")
        return copied

    def implements(self, hook: str) -> bool:
        return any(name == hook for name, _ in self.hooks)

    def names(self) -> dict[Name, object]:
        """Each of its names, with what declares it."""
        names: dict[Name, object] = {Name("command", w): c for w, c in self.commands.items()}
        names |= {Name("hook", word): spec for word, spec in self.specs.items()}
        for command, cls in self.extensions:
            for field in fields_of(cls).values():
                words = field.name, *field.aliases
                names |= {Name(command, word): declarer_of(cls, field) for word in words}
        return names


def load(plugin_id: str, source: object) -> Loaded:
    """Read a module, or any object with the same attributes. Raises if it cannot be used."""
    loaded = Loaded(plugin_id, source, _about(plugin_id, source), _locale(source))
    members = list(loaded.members())
    stats = [member for _, member in members if isinstance(member, Stat)]
    members += [(part.__name__, part) for part in declarations_of(stats)]
    for name, member in members:
        if inspect.isroutine(member):
            _note_function(loaded, name, member)
        elif "__convalesce__" in vars(member):
            _note_class(loaded, member)
    if loaded.locale and not members:  # It is only a catalogue, so it has nothing to switch.
        loaded.about = attrs.evolve(loaded.about, switchable=False)
    return loaded


def _about(plugin_id: str, source: object) -> Plugin:
    declare = getattr(source, "declare", None)
    about = declare() if declare and marks_of(declare) else Plugin()
    if not isinstance(about, Plugin):
        raise TypeError(f"declare returned {about!r}, not a Plugin")
    if about.api != API_VERSION:
        raise Refused(
            Text(
                "It needs version {wanted} of the plugin API, and this is version {version}.",
                wanted=about.api,
                version=API_VERSION,
            )
        )
    title = about.title or plugin_id.replace("_", " ").capitalize()
    docstring = source.__doc__ if isinstance(source, ModuleType) else None
    return attrs.evolve(about, title=title, summary=about.summary or first_paragraph(docstring))


def first_paragraph(docstring: str | None) -> str:
    return " ".join(inspect.cleandoc(docstring or "").split("\n\n")[0].split())


def marks_of(function: object) -> dict[str, Any]:
    """What `hookimpl` noted on a function, if anything."""
    return dict(getattr(function, f"{PROJECT}_impl", {}))


def is_spec(function: object) -> bool:
    return hasattr(function, f"{PROJECT}_spec")


def _own(member: Any, source: object) -> bool:
    if not isinstance(source, ModuleType):
        return True
    return f"{getattr(member, '__module__', '')}.".startswith(f"{source.__name__}.")


def _locale(source: object) -> Path | None:
    """The nearest `locale` folder, looking up through the plugin's packages."""
    file = getattr(source, "__file__", None)
    for folder in Path(file).parents if file else ():
        if (folder / "locale").is_dir():
            return folder / "locale"
        if not (folder / "__init__.py").exists():
            break
    return None


def _note_function(loaded: Loaded, name: str, function: Callable[..., Any]) -> None:
    if is_spec(function):
        loaded.specs[name] = function
    if (marks := marks_of(function)) and name != "declare":
        if inspect.iscoroutinefunction(function) or inspect.isasyncgenfunction(function):
            raise Refused(Text("Its hook {hook} is async. Hooks are plain functions.", hook=name))
        loaded.hooks.append((marks["specname"] or name, function))


def _note_class(loaded: Loaded, cls: type) -> None:
    declaration = declaration_of(cls)
    role, name = declaration.role, declaration.name
    method = _METHODS.get(name if role == "extension" else role)
    if method and not hasattr(cls, method):
        raise TypeError(f"{cls.__name__} has no method {method}")
    if role == "component":
        _add_once(loaded.components, name, cls)
        if not declaration.orders:
            return
    fields = fields_of(cls).values()
    if role == "command":
        _add_once(loaded.commands, name, cls)
        return
    if any(field.required or field.names_characters for field in fields):
        raise TypeError(f"every field of {cls.__name__} needs a default, and none is a Character")
    if role != "options":
        loaded.extensions.append(("care" if declaration.orders else name, cls))
    elif loaded.options not in (None, cls):
        raise TypeError("a plugin has one class of options")
    else:
        loaded.options = cls


def _add_once(classes: dict[str, type], name: str, cls: type) -> None:
    if classes.setdefault(name, cls) is not cls:
        raise TypeError(f"two classes are declared as {name}")
