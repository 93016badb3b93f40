import pytest

from convalesce.sheets import Change, Document, Edit


@pytest.fixture
def meaning():
    """What an adapter makes of a sheet that went from one state to another."""

    def interpret(adapter, before, after, *, facts=None, replaced=None, **context):
        old, new = (adapter.read(Document(data, live=True)) for data in (before, after))
        old, new = ({**reading.traits, **reading.state} for reading in (old, new))
        edits = {
            name: Edit(old[name], new[name], (replaced or {}).get(name))
            for name in new
            if new[name] != old[name]
        }
        actor = Document(after, live=True)
        change = Change(actor=actor, facts=old | (facts or {}), edits=edits, **context)
        return list(adapter.interpret(change))

    return interpret
