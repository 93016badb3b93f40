"""Print every speed ratio, each against a baseline measured in the same run.

python -m tests.benchmarks [NAME...]
"""

import sys
import tempfile
from pathlib import Path

from tests.benchmarks import browser, engine, files, forecast, house_rules, server, table

BENCHMARKS = [
    server.broadcasts,
    engine.long_journal,
    server.crowded_server,
    engine.crowded_year,
    engine.whole_process,
    engine.long_sleep,
    engine.idle_effect,
    engine.forecasts,
    forecast.default_forecast,
    house_rules.idle_rules,
    house_rules.ruled_forecasts,
    server.server_memory,
    table.flooding_player,
    table.exporting_terminal,
    table.short_recap,
    table.endless_skip,
    table.many_conditions,
    files.export_memory,
    files.many_rows,
    browser.browser_start,
    browser.browser_click,
]


def main(names):
    known = {benchmark.__name__: benchmark for benchmark in BENCHMARKS}
    if unknown := set(names) - known.keys():
        sys.exit(f"No benchmark {', '.join(unknown)}. There are: {', '.join(known)}")
    ratios = []
    for name in names or known:
        with tempfile.TemporaryDirectory() as folder:
            for ratio in known[name](Path(folder)):
                print(ratio, flush=True)
                ratios.append(ratio)
    sys.exit(not all(ratio.holds for ratio in ratios))


main(sys.argv[1:])
