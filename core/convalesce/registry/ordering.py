"""The order in which plugins are called."""

import graphlib
import heapq
from collections.abc import Iterable, Iterator

from convalesce.registry.loading import Loaded


def in_calling_order(plugins: Iterable[Loaded]) -> Iterator[Loaded]:
    """Each after those that it requires or follows, and otherwise by id."""
    by_id = {plugin.id: plugin for plugin in plugins}
    graph = graphlib.TopologicalSorter[str]()
    for plugin in by_id.values():
        about = plugin.about
        graph.add(plugin.id, *(by_id.keys() & {*about.requires, *about.after}))
        for later in by_id.keys() & about.before:
            graph.add(later, plugin.id)
    graph.prepare()
    ready: list[str] = []
    while graph.is_active():
        for plugin_id in graph.get_ready():
            heapq.heappush(ready, plugin_id)
        graph.done(first := heapq.heappop(ready))
        yield by_id[first]
