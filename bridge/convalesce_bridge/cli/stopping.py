"""However the program is asked to stop, it first closes its campaigns."""

from __future__ import annotations

import contextlib
import signal
import sys
import threading
from collections.abc import Iterator

from convalesce_bridge.terminal.app import App

# Ctrl-C, `kill`, a closed terminal, Ctrl-\, Windows' Ctrl-Break, and others that end a program.
_NAMES = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK", "SIGUSR1", "SIGUSR2", "SIGXCPU")


@contextlib.contextmanager
def stopping_cleanly(app: App) -> Iterator[None]:
    """The first request interrupts the command, or calls `app.on_stop`.

    Later ones, but for Ctrl-C, are ignored: a closing terminal sends several.
    """
    if threading.current_thread() is not threading.main_thread():  # Signals are not its business.
        yield
        return
    asked = False

    def stop(number: int, _: object) -> None:
        nonlocal asked
        again, asked = asked, True
        if app.on_stop and not again:
            app.on_stop()
        elif number == signal.SIGINT or not again:
            raise KeyboardInterrupt

    with contextlib.ExitStack() as stack:
        for number in (signal.Signals[name] for name in _NAMES if hasattr(signal, name)):
            # One that is ignored, as under `nohup`, stays so.
            if signal.getsignal(number) in (signal.SIG_DFL, signal.default_int_handler):
                stack.callback(signal.signal, number, signal.signal(number, stop))
        if sys.platform == "win32":
            stack.enter_context(_holding_the_console_open(app))
        yield


if sys.platform == "win32":
    import ctypes

    _CLOSE, _LOG_OFF, _SHUT_DOWN = 2, 5, 6

    @contextlib.contextmanager
    def _holding_the_console_open(app: App) -> Iterator[None]:
        """Windows ends the process as soon as a closing console's handler returns."""
        finished = threading.Event()

        @ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)
        def handle(event: int) -> bool:
            if event not in (_CLOSE, _LOG_OFF, _SHUT_DOWN):
                return False
            if on_stop := app.on_stop:
                on_stop()
            else:
                signal.raise_signal(signal.SIGBREAK)
            return finished.wait()

        set_handler = ctypes.windll.kernel32.SetConsoleCtrlHandler
        set_handler(handle, True)
        try:
            yield
        finally:
            finished.set()
            set_handler(handle, False)
