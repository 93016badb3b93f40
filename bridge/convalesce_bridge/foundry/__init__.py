"""Foundry VTT: its actor files, its module, and the server's half of live sync."""
