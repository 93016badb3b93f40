"""What other packages add to the server. Importing a module registers its methods."""

import convalesce_bridge.board.methods
import convalesce_bridge.foundry.methods
import convalesce_bridge.outlook.methods  # noqa: F401
from convalesce_bridge.server.tabletops import keep_tabletops_in_sync

__all__ = ["keep_tabletops_in_sync"]
