"""The engine that runs plugins and keeps campaigns. It serves the bridge, and is not public API."""
