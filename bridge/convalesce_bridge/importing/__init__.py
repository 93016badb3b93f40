"""Bringing files into a campaign, and writing its export."""
