"""The websocket server."""

import os

# Every program on this computer shares its cookies, and browsers send them all in one line.
# websockets reads this limit when it is imported.
os.environ.setdefault("WEBSOCKETS_MAX_LINE_LENGTH", str(128 * 1024))
