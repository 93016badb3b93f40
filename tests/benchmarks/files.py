"""The memory that whole processes need to export and to import, and the time for many rows."""

import subprocess
import sys

from convalesce_bridge.extensions import ImportedFile
from convalesce_bridge.importing.importers import import_files
from tests.benchmarks.measuring import Ratio, medians
from tests.benchmarks.table import chattering
from tests.support import campaign_with

# Its own peak, as the kernel counts it. `ru_maxrss` would include that of the parent.
_REPORTING = """
import json, re, sys
from convalesce_bridge.cli.root import run
if sys.argv[1] == "parse":
    json.loads(open(sys.argv[2], "rb").read())
else:
    assert run(sys.argv[1:]) == 0
print(re.search(r"VmHWM:\\s*(\\d+) kB", open("/proc/self/status").read())[1])
"""


def peak_megabytes(folder, *words):
    program = [sys.executable, "-c", _REPORTING, *words]
    done = subprocess.run(program, cwd=folder, check=True, capture_output=True, text=True)
    return int(done.stdout.split()[-1]) / 1024


def export_memory(folder, years=8):
    with chattering(folder / "long.campaign") as campaign:
        campaign.run("advance", {"duration": f"{years}y", "through": True})
    for name in "idle", "copy":
        campaign_with("d100", folder / f"{name}.campaign").close()
    idle = peak_megabytes(folder, "export", "idle.json", "-c", "idle.campaign")
    writing = peak_megabytes(folder, "export", "long.json", "-c", "long.campaign")
    reading = peak_megabytes(folder, "import", "long.json", "-c", "copy.campaign")
    size = (folder / "long.json").stat().st_size / 2**20
    yield Ratio("Memory above idle to write an export / its size", writing - idle, size, 3, "MB")
    parsing = peak_megabytes(folder, "parse", "long.json")
    yield Ratio("The same, to import it / to parse it", reading - idle, parsing - idle, 1.5, "MB")


def many_rows(folder):
    def importing(count):
        rows = "".join(f"Guard {number},9/12,50\n" for number in range(count))
        file = ImportedFile("party.csv", f"Name,HP,CON\n{rows}".encode())

        def work():
            with campaign_with("cthulhu7") as campaign:
                import_files(campaign, [file], overwrite=False)

        return work

    yield Ratio(
        "Importing 1,000 rows / 100", *medians(importing(1000), importing(100), rounds=3), 12
    )
