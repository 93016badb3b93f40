"""The `convalesce` command."""

import sys
from typing import NoReturn


def main() -> NoReturn:
    try:
        from convalesce_bridge.cli.root import run  # Here, so that Ctrl-C while it loads is quiet.

        sys.exit(run(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
