"""Socket methods for the board."""
