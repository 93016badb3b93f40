"""Foundry VTT."""
