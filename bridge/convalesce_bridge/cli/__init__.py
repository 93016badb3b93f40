"""The `convalesce` command."""

import sys
from typing import NoReturn


def main() -> NoReturn:
    try:
        from convalesce_bridge.cli.root import run

        sys.exit(run(sys.argv[1:]))
    except KeyboardInterrupt:  # Before anything was opened.
        sys.exit(130)
