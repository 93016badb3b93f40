"""Socket methods for the Foundry module."""
