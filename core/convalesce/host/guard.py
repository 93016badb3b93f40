"""Calls into plugin code: who is running, and whose fault an exception is."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable, Generator
from contextvars import ContextVar
from typing import Any, TypeAlias, TypeVar

from convalesce.api.descriptions import Action, Badge, Bar, Due, Fact
from convalesce.api.dice import Modifier
from convalesce.api.errors import PluginFault, Refused
from convalesce.api.hooks import Effect
from convalesce.api.text import Text

T = TypeVar("T")
Tracer: TypeAlias = Callable[[str, str, Callable[[], Any], tuple[Any, ...]], Any]
"""Gets the plugin, the hook, the call and its arguments; makes the call and returns its result."""

acting: ContextVar[str] = ContextVar("acting", default="core")
tracer: ContextVar[Tracer | None] = ContextVar("tracer", default=None)

# These hooks answer with any number of items; the host gets each with its plugin's id.
_ITEMS: dict[str, tuple[type, ...]] = {
    "describe": (Fact, Bar, Badge, Action),
    "next_due": (Due,),
    "modify_roll": (Modifier,),
}
_ANSWERS: dict[str, tuple[type, ...]] = {"adjust_blow": (Effect,), "refuse": (Text, str)}
_EVENTS = ("on_", "apply_")


def call(plugin: str, hook: str, function: Callable[..., T], *args: Any) -> T:
    """Run a plugin's function. Any exception but a refusal becomes that plugin's fault."""
    token = acting.set(plugin)
    try:
        if trace := tracer.get():
            traced: T = trace(plugin, hook, lambda: function(*args), args)
            return traced
        return function(*args)
    except Refused as refusal:
        _blame_if_too_late(plugin, hook, refusal)
        raise
    except Exception as error:
        raise PluginFault(plugin, hook, error) from error
    finally:
        acting.reset(token)


def guarded(plugin: str, hook: str, function: Callable[..., Any], wrapper: bool) -> Any:
    """The hook implementation that pluggy is given in place of a plugin's own."""
    if wrapper:
        return _guarded_wrapper(plugin, hook, function)
    if inspect.isgeneratorfunction(function) and (hook in _ANSWERS or hook.startswith(_EVENTS)):
        raise TypeError(f"{hook} has a yield, so its body would never run")
    expected, gathers = _ITEMS.get(hook) or _ANSWERS.get(hook), hook in _ITEMS

    # Skips spend much of their time here, so this does the work of `call` without calling it.
    @functools.wraps(function)
    def implementation(*args: Any, **optional: Any) -> Any:
        token = acting.set(plugin)
        try:
            if trace := tracer.get():
                answer = trace(plugin, hook, lambda: _listed(function(*args, **optional)), args)
            else:
                answer = function(*args, **optional)
            if answer is None or expected is None:
                return answer
            items = []
            for item in answer if gathers and not isinstance(answer, expected) else (answer,):
                if not isinstance(item, expected):
                    names = " or ".join(cls.__name__ for cls in expected)
                    raise TypeError(f"it answered {item!r}, not {names}")
                items.append((plugin, item))
            return items or None if gathers else answer
        except Refused as refusal:
            _blame_if_too_late(plugin, hook, refusal)
            raise
        except Exception as error:
            raise PluginFault(plugin, hook, error) from error
        finally:
            acting.reset(token)

    return implementation


def _blame_if_too_late(plugin: str, hook: str, refusal: Refused) -> None:
    """What has happened cannot be refused: the GM would be stuck, and not know on which plugin."""
    if type(refusal) is Refused and (hook == "timer" or hook.startswith("on_")):
        raise PluginFault(plugin, hook, refusal.reason) from refusal


def _listed(answer: Any) -> Any:
    return list(answer) or None if isinstance(answer, Generator) else answer


def _guarded_wrapper(plugin: str, hook: str, function: Callable[..., Any]) -> Any:
    @functools.wraps(function)
    def implementation(*args: Any, **optional: Any) -> Generator[None, Any, Any]:
        try:
            return (yield from function(*args, **optional))
        except Refused:
            raise
        except Exception as error:
            raise PluginFault(plugin, hook, error) from error

    return implementation
