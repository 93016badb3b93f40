"""The `convalesce` command."""

import gc
import sys
from typing import NoReturn


def main() -> NoReturn:
    try:
        from convalesce_bridge.cli.root import run  # Here, so that Ctrl-C while it loads is quiet.

        status = run(sys.argv[1:])
    except KeyboardInterrupt:
        status = 130
    # All is saved and closed. Python's last search for garbage would add a sixth to a command.
    gc.freeze()
    sys.exit(status)
