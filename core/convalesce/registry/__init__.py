"""Finding, checking and ordering plugins, and resolving a campaign's names among them."""
