"""Finding the messages that need a translation."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator

from convalesce.api.fields import Field, choice_label, fields_of
from convalesce.api.text import Text, as_text
from convalesce.host.installed import Installed
from convalesce.host.loading import first_paragraph

_CALLS_WITH_A_MESSAGE = {"Text", "Refused", "log", "halt", "kill"}


def source_messages(tree: ast.AST) -> Iterator[tuple[str, str | None]]:
    """Each literal singular with its plural: texts, `help=`, and the docstrings of commands."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Call):
            yield from (
                (text, None)
                for k in node.keywords
                if k.arg == "help" and (text := _literal(k.value))
            )
            singular, plural, *_ = [*map(_literal, node.args), None, None]
            if _name(node.func) in _CALLS_WITH_A_MESSAGE and singular and _has_words(singular):
                yield singular, plural
        elif isinstance(node, ast.FunctionDef):
            decorators = {_name(d.func) for d in node.decorator_list if isinstance(d, ast.Call)}
            if decorators & {"command", "group"}:
                for paragraph in (ast.get_docstring(node) or "").split("\n\n"):
                    yield first_paragraph(paragraph), None


def _literal(node: ast.expr) -> str | None:
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None


def _name(node: ast.expr) -> str:
    return getattr(node, "attr", None) or getattr(node, "id", "")


def _has_words(message: str) -> bool:
    """A colon counts: French puts a space before it."""
    return any(c.isalpha() or c == ":" for c in re.sub(r"\{\w+\}", "", message))


def declared_messages(installed: Installed, owner: str) -> Iterator[Text]:
    """The titles, summaries, labels and choices that a plugin, or the core, declares."""
    classes = []
    for plugin_id, cls in installed.commands.values():
        if plugin_id == owner:
            yield Text(first_paragraph(cls.__doc__))
            classes.append(cls)
    if plugin := installed.plugins.get(owner):
        about = plugin.about
        if about.switchable:
            yield from map(as_text, (about.title, about.summary))
        yield from (as_text(item.label) for item in about.forecast)
        classes += [cls for _, cls in plugin.extensions]
        classes += [plugin.options] if plugin.options else []
    for cls in classes:
        for field in fields_of(cls).values():
            yield from _field_messages(field)


def _field_messages(field: Field) -> Iterator[Text]:
    yield field.label
    yield from map(choice_label, field.choices)
