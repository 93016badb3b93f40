"""A campaign's state as immutable values, and their form in JSON."""
