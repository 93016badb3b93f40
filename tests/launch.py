"""Two ways to run the command without waiting for Python to start and to import it."""

import asyncio
import contextlib
import importlib.metadata
import io
import logging
import multiprocessing
import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from unittest import mock

from convalesce_bridge.cli import root

CAN_FORK = "forkserver" in multiprocessing.get_all_start_methods()

_HOUSE_RULE = "convalesce_house_rule_"
_PRELOADED = [
    "convalesce_bridge.cli.root",
    "convalesce_bridge.cli.serving",
    *(
        point.module
        for group in ("convalesce", "convalesce.rules")
        for point in importlib.metadata.entry_points(group=group)
    ),
]
# The folder, the environment and the streams belong to the whole process.
_one_at_a_time = threading.Lock()


def in_process(words, folder, env, *, typed="", merged=False):
    """Run the command here, and return what `subprocess.run` would. `merged` is `2>&1`."""
    if _in_event_loop():  # The command may start a loop of its own.
        with ThreadPoolExecutor(1) as thread:
            return thread.submit(
                in_process, words, folder, env, typed=typed, merged=merged
            ).result()
    stdout = _stream()
    stderr = stdout if merged else _stream()
    with (
        _one_at_a_time,
        contextlib.chdir(folder),
        # Without COLUMNS, the width would be that of the terminal in which the tests run.
        mock.patch.dict(os.environ, {"COLUMNS": "80"} | env),
        mock.patch.multiple(sys, stdin=_stream(typed), stdout=stdout, stderr=stderr),
        # click would keep the help of `--help` in its first language. The command translates it.
        mock.patch("click.decorators._", str),
        _warnings_logged_to(stderr),
        _own_house_rules(),
    ):
        status = _run(words)
    return subprocess.CompletedProcess(words, status, _text(stdout), _text(stderr))


class Fork:
    """Like `subprocess.Popen`, for a copy of a process that has only imported the command."""

    def __init__(self, words, folder, env, errors):
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(_PRELOADED)
        reader, writer = context.Pipe(duplex=False)
        with reader, writer:
            arguments = words, folder, os.environ | env, writer, errors
            self._process = context.Process(target=_run_forked, args=arguments, daemon=True)
            self._process.start()
            self.stdout = os.fdopen(os.dup(reader.fileno()), encoding="utf-8")
        self.pid = self._process.pid
        self.terminate, self.kill = self._process.terminate, self._process.kill
        self.wait = self._process.join

    @property
    def returncode(self):
        return self._process.exitcode


def _run(words):
    try:
        return root.run(words)
    except SystemExit as stop:
        return stop.code or 0


def _run_forked(words, folder, env, output, errors):
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(env)
    os.dup2(output.fileno(), 1)
    with errors.open("w") as file:
        os.dup2(file.fileno(), 2)
    # The old objects remember what kind of file they were opened on.
    sys.stdout, sys.stderr = (
        os.fdopen(number, "w", buffering=1, encoding="utf-8", closefd=False) for number in (1, 2)
    )
    sys.exit(_run(words))


def _in_event_loop():
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        return False
    return True


def _stream(text=""):
    return io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8", newline="\n")


def _text(stream):
    stream.flush()
    return stream.buffer.getvalue().decode()


@contextlib.contextmanager
def _warnings_logged_to(stream):
    """Python prints them when there is no handler, but pytest has installed its own."""
    handler, thread = logging.StreamHandler(stream), threading.get_ident()
    handler.setLevel(logging.WARNING)
    handler.addFilter(lambda record: record.thread == thread)
    logging.root.addHandler(handler)
    try:
        yield
    finally:
        logging.root.removeHandler(handler)


@contextlib.contextmanager
def _own_house_rules():
    """The command sees none that the test has loaded, and leaves none behind."""

    def unload():
        names = [name for name in list(sys.modules) if name.startswith(_HOUSE_RULE)]
        return {name: sys.modules.pop(name) for name in names}

    earlier = unload()
    try:
        yield
    finally:
        unload()
        sys.modules.update(earlier)
