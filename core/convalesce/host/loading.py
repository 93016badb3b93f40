"""Reading one plugin: its hooks and its decorated classes."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from types import ModuleType
from typing import Any

import attrs
import pluggy
from attrs import Factory, define

from convalesce.api import hooks
from convalesce.api.declarations import API_VERSION, Plugin, declaration_of
from convalesce.api.errors import Refused
from convalesce.api.fields import Field, fields_of
from convalesce.api.hooks import PROJECT
from convalesce.api.text import Text
from convalesce.host.guard import guarded

_METHODS = {"command": "run", "add": "apply", "set": "apply"}


class Functions:
    """A bag of functions, as attributes."""

    def __dir__(self) -> list[str]:
        """pluggy inspects every name that is listed, which is slow for those of `object`."""
        return list(vars(self))


def hook_manager(plugins: Iterable[Loaded]) -> pluggy.PluginManager:
    """A manager that knows the core's hooks and those that these plugins specify."""
    specs = Functions()
    for namespace in hooks, *(plugin.specs for plugin in plugins):
        vars(specs).update(item for item in vars(namespace).items() if _is_spec(item[1]))
    manager = pluggy.PluginManager(PROJECT)
    manager.add_hookspecs(specs)  # type: ignore[arg-type]
    return manager


def _is_spec(member: object) -> bool:
    return hasattr(member, f"{PROJECT}_spec")


@define(eq=False, repr=False)
class Loaded:
    """A plugin that could be read. `hooks` and `specs` are what pluggy gets."""

    id: str
    source: object
    about: Plugin
    locale: Path | None = None
    hooks: Functions = Factory(Functions)
    specs: Functions = Factory(Functions)
    components: dict[str, type] = Factory(dict)
    commands: dict[str, type] = Factory(dict)
    extensions: list[tuple[str, type]] = Factory(list)
    options: type | None = None

    @property
    def option_fields(self) -> dict[str, Field]:
        """Its options, by their full names."""
        fields = fields_of(self.options) if self.options else {}
        return {f"{self.id}.{name}": field for name, field in fields.items()}

    def members(self) -> Iterator[tuple[str, Any]]:
        """What its modules define. What they import from another plugin stays that plugin's."""
        seen: dict[int, object] = {}
        for source in self.source, *self.about.modules:
            for name in dir(source):
                member = getattr(source, name, None)
                if callable(member) and id(member) not in seen and _own(member, source):
                    seen[id(member)] = member  # Kept, or a bound method's id would be used again.
                    yield name, member

    def implements(self, hook: str) -> bool:
        return any(hook_name(function) == hook for function in vars(self.hooks).values())

    def claims(self) -> Iterator[tuple[str, str]]:
        """The names that no other plugin may use, each with its kind."""
        yield from (("component", name) for name in self.components)
        yield from (("command", name) for name in self.commands)
        yield from (("preset", preset.name) for preset in self.about.presets)
        yield from (("hook", name) for name in vars(self.specs))
        for command, cls in self.extensions:
            yield from ((command, name) for name in fields_of(cls))


def load(plugin_id: str, source: object) -> Loaded:
    """Read a module, or any object with the same attributes. Raises if it cannot be used."""
    loaded = Loaded(plugin_id, source, _about(plugin_id, source), _locale(source))
    for name, member in loaded.members():
        if inspect.isroutine(member):
            _note_function(loaded, name, member)
        elif isinstance(member, type) and "__convalesce__" in vars(member):
            _note_class(loaded, member)
    return loaded


def _about(plugin_id: str, source: object) -> Plugin:
    declare = getattr(source, "declare", None)
    about = declare() if hasattr(declare, f"{PROJECT}_impl") and declare else Plugin()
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


def hook_name(implementation: object) -> str:
    return str(getattr(implementation, f"{PROJECT}_impl")["specname"])


def _note_function(loaded: Loaded, name: str, function: Callable[..., Any]) -> None:
    if _is_spec(function):
        setattr(loaded.specs, name, function)
    if marks := getattr(function, f"{PROJECT}_impl", None):
        if inspect.iscoroutinefunction(function) or inspect.isasyncgenfunction(function):
            raise Refused(Text("Its hook {hook} is async. Hooks are plain functions.", hook=name))
        hook = marks["specname"] or name
        implementation = guarded(
            loaded.id, hook, function, marks["wrapper"] or marks["hookwrapper"]
        )
        setattr(implementation, f"{PROJECT}_impl", {**marks, "specname": hook})
        # Numbered, since two modules of one plugin may implement the same hook.
        setattr(loaded.hooks, f"{name}_{len(vars(loaded.hooks))}", implementation)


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
    if any(field.required or field.kind.startswith("character") for field in fields):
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
