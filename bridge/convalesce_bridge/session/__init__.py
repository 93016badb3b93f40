"""A campaign's clients: a message comes in, and messages go out. No socket, thread or asyncio."""
