"""The party board: a page served on the same port as the socket."""
