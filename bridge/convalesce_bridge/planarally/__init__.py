from convalesce import Plugin, hookimpl


@hookimpl
def declare() -> Plugin:
    return Plugin(switchable=False)
