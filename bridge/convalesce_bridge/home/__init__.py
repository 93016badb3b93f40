"""The home page: a folder of campaigns, managed by messages. It has no socket and no thread."""
