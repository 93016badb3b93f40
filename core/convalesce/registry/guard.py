"""Calls into plugin code: who is running, and whose fault an exception is."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable, Generator, Iterator
from contextvars import ContextVar
from types import FrameType
from typing import Any, ClassVar, NoReturn, TypeAlias, TypeVar

from convalesce.api.descriptions import Action, Badge, Bar, Due, Fact
from convalesce.api.dice import Modifier
from convalesce.api.effect import Effect
from convalesce.api.errors import PluginFault, Refused, said_by, speaker_of
from convalesce.api.text import Text

T = TypeVar("T")
Tracer: TypeAlias = Callable[[str, str, Callable[[], Any], tuple[Any, ...]], Any]
"""Gets the plugin, the hook, the call and its arguments; makes the call and returns its result."""

CORE = "core"

acting: ContextVar[str] = ContextVar("acting", default=CORE)
tracer: ContextVar[Tracer | None] = ContextVar("tracer", default=None)

# These hooks answer with any number of items; the caller gets each with its plugin's id.
_ITEMS: dict[str, tuple[type, ...]] = {
    "describe": (Fact, Bar, Badge, Action),
    "describe_table": (Fact, Bar, Badge, Action),
    "next_due": (Due,),
    "next_table_due": (Due,),
    "modify_roll": (Modifier,),
}
_ANSWERS: dict[str, tuple[type, ...]] = {
    "adjust_blow": (Effect,),
    "adjust_healing": (Effect,),
    "refuse": (Text, str),
}


class _Abort(BaseException):
    """Carries a refusal past the running rules. It is no `Exception`, so none catches it."""

    def __init__(self, refusal: Refused) -> None:
        self.refusal = refusal


class Stuck(BaseException):
    """Raised from outside in a thread whose `plugin` does not return."""

    plugin: ClassVar[str]

    def __str__(self) -> str:
        return "it did not return, and was stopped"


def abort(refusal: Refused) -> NoReturn:
    """Refuse the whole command, whatever the rules that are running would catch."""
    if acting.get() == CORE:
        raise refusal
    raise _Abort(refusal)


def call(plugin: str, hook: str, function: Callable[..., T], *args: Any) -> T:
    """Run a plugin's function. Any exception but a refusal becomes that plugin's fault."""
    token = acting.set(plugin)
    try:
        if trace := tracer.get():
            traced: T = trace(plugin, hook, lambda: function(*args), args)
            return traced
        return function(*args)
    except _Abort as passing:
        refusal = passing.refusal
    except Refused as raised:
        # What has happened cannot be refused: the GM would be stuck, and not know on which plugin.
        if not (hook == "timer" or hook.startswith("on_")):
            said_by(plugin, raised)
            raise
        refusal = _fault(plugin, hook, raised, _with_its_speaker(raised, plugin))
    except (Exception, SystemExit, Stuck) as error:
        if isinstance(error, Stuck) and error.plugin != plugin:
            raise
        refusal = _fault(plugin, hook, error, error)
    finally:
        acting.reset(token)
    abort(refusal)


def running_call(frame: FrameType) -> tuple[str, str] | None:
    """The plugin and the hook, if this frame of a stack is a call into plugin code."""
    if frame.f_code is not call.__code__:
        return None
    return frame.f_locals["plugin"], frame.f_locals["hook"]


def _with_its_speaker(refusal: Refused, caller: str) -> Text:
    if (speaker := speaker_of(refusal)) in (None, caller, CORE):
        return refusal.reason
    return Text("{plugin} refused: {reason}", plugin=str(speaker), reason=refusal.reason)


def _fault(plugin: str, hook: str, error: BaseException, cause: BaseException | Text) -> Refused:
    fault = PluginFault(plugin, hook, cause)
    fault.__cause__ = error
    return said_by(plugin, fault)


def guarded(plugin: str, hook: str, function: Callable[..., Any], *, ours: bool) -> Any:
    """What pluggy is given in place of a plugin's own function. The core reads `ours` itself."""
    if inspect.isgeneratorfunction(function) and (_is_event(hook) or (ours and hook in _ANSWERS)):
        raise TypeError(f"{hook} has a yield, so its body would never run")

    body = _checking(plugin, hook, function) if ours and not _is_event(hook) else function

    @functools.wraps(function)
    def implementation(*args: Any, **optional: Any) -> Any:
        return call(plugin, hook, functools.partial(body, **optional) if optional else body, *args)

    return implementation


def _is_event(hook: str) -> bool:
    return hook.startswith(("on_", "apply_"))


def _checking(plugin: str, hook: str, function: Callable[..., Any]) -> Callable[..., Any]:
    """A generator is used up here, so that its errors are its plugin's."""
    items, single = _ITEMS.get(hook), _ANSWERS.get(hook)

    def checked(*args: Any, **optional: Any) -> Any:
        answer = function(*args, **optional)
        if answer is None:
            return None
        if items:
            given = (answer,) if isinstance(answer, items) else answer
            return [(plugin, _of_kind(item, items)) for item in given] or None
        if single:
            return _of_kind(answer, single)
        return list(answer) if isinstance(answer, Iterator) else answer

    return checked


def _of_kind(answer: object, expected: tuple[type, ...]) -> object:
    if not isinstance(answer, expected):
        names = " or ".join(cls.__name__ for cls in expected)
        raise TypeError(f"it answered {answer!r}, not {names}")
    return answer


def guarded_wrapper(plugin: str, hook: str, function: Callable[..., Any]) -> Any:
    """The same for one of pluggy's hook wrappers, whose code runs around the other plugins'."""

    @functools.wraps(function)
    def implementation(*args: Any, **optional: Any) -> Generator[None, Any, Any]:
        try:
            return (yield from function(*args, **optional))
        except Refused:
            raise
        except Exception as error:
            abort(_fault(plugin, hook, error, error))

    return implementation
