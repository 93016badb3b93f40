"""Reading and writing files that people also open in an editor."""

from __future__ import annotations

import contextlib
import json
import os
from pathlib import Path
from typing import NoReturn

from convalesce import Refused, Text
from convalesce.campaign import Invalid, Json, cannot_write, limits


def read_text(path: Path) -> str:
    return decode(read_bytes(path), str(path))


def read_bytes(path: Path) -> bytes:
    """Of a file that is too large, only enough for `decode` to refuse it."""
    try:
        with path.open("rb") as file:
            return file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        cause = error.strerror or str(error)
        raise Refused(
            Text("Could not read {file}: {cause}.", file=str(path), cause=cause)
        ) from error


def decode(data: bytes, file: str) -> str:
    """UTF-8, UTF-16 or UTF-32, with or without a byte-order mark. Others are not guessed."""
    if len(data) > limits.FILE_BYTES:
        raise Refused(Text("{file} is over {size} MB.", file=file, size=limits.FILE_BYTES >> 20))
    try:
        return data.decode(json.detect_encoding(data)).lstrip("\ufeff")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        reason = Text("{file}, line {line}, is not UTF-8. Save it as UTF-8.", file=file, line=line)
        raise Refused(reason) from error


def parse_json(text: str, source: str) -> Json:
    """Strict JSON, of bounded depth, in which no key is given twice."""
    try:
        document = _DECODER.decode(text)
    except RecursionError:
        raise _too_deep(source) from None
    except ValueError as error:
        if not text.strip():
            raise Invalid(Text("{source} is empty.", source=source)) from error
        reason = Text("{source} is not valid JSON: {cause}.", source=source, cause=str(error))
        raise Invalid(reason) from error
    if text.count("[") + text.count("{") > limits.NESTING and _too_nested(document):
        raise _too_deep(source)
    return document


def _unique(pairs: list[tuple[str, Json]]) -> dict[str, Json]:
    members = dict(pairs)
    if len(members) < len(pairs):
        seen: set[str] = set()
        for key, _ in pairs:
            if key in seen:
                raise ValueError(f"the key {key!r:.60} is given twice")
            seen.add(key)
    return members


def _no_constant(name: str) -> NoReturn:
    raise ValueError(f"{name} is not a number")


def _finite(digits: str) -> float:
    number = float(digits)
    return number if abs(number) != float("inf") else _no_constant(digits[:20])


_DECODER = json.JSONDecoder(
    object_pairs_hook=_unique, parse_constant=_no_constant, parse_float=_finite
)


def _too_nested(document: Json) -> bool:
    level: list[Json] = [[document]]
    for _ in range(limits.NESTING + 1):
        children = (item.values() if isinstance(item, dict) else item for item in level)
        level = [child for group in children for child in group if isinstance(child, dict | list)]
    return bool(level)


def _too_deep(source: str) -> Invalid:
    return Invalid(
        Text("{source} is nested over {limit} deep.", source=source, limit=limits.NESTING)
    )


def write_text(path: Path, text: str, *, overwrite: bool) -> None:
    """Write a whole file or none of it, readable by its owner alone."""
    if path.exists() and not overwrite:
        raise Refused(Text("{file} already exists. Use --overwrite to replace it.", file=str(path)))
    partial = path.parent / f".{path.name}.{os.getpid()}"
    try:
        with open(partial, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(text.encode(errors="backslashreplace"))
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    except OSError as error:
        raise cannot_write(path, error) from error
    finally:
        with contextlib.suppress(OSError):
            partial.unlink()
