"""The Foundry module that needs no server, on the stand-in for Foundry."""
