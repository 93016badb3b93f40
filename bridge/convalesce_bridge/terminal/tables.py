"""Tables. Importing rich is slow, so only the commands that draw one import this."""

from rich import box
from rich.console import Console
from rich.table import Table

from convalesce import Text
from convalesce_bridge.terminal.app import App


def console() -> Console:
    """Users' text is never read as markup."""
    return Console(markup=False, emoji=False, highlight=False)


def plain_table(app: App, *headings: Text) -> Table:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    for heading in headings:
        table.add_column(app.say(heading), overflow="fold")
    return table
