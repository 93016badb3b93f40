"""The `convalesce` command."""

import gc
import sys
from typing import NoReturn


def main() -> NoReturn:
    try:
        # Imports make no garbage, yet looking for some takes a sixth of a short command's time.
        gc.disable()
        from convalesce_bridge.cli.root import run

        sys.exit(run(sys.argv[1:]))
    except KeyboardInterrupt:  # Before anything was opened.
        sys.exit(130)
