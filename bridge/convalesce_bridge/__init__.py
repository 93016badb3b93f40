"""Every way into a campaign. Only `client` and `tabletop` are public API."""
