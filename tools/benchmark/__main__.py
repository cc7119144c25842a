import argparse

from playwright.sync_api import sync_playwright

from dicecall.site import site_files

from . import fight, in_use, returning, startup, table, throw, years

PARTS = {
    "startup": startup.measure,
    "returning": returning.measure,
    "snapshot": returning.snapshot,
    "response": in_use.responsiveness,
    "throw": throw.measure,
    "memory": in_use.memory,
    "scale": in_use.scale,
    "years": years.measure,
    "transfer": in_use.transfer,
    "fight": fight.measure,
    "table": table.measure,
}

parser = argparse.ArgumentParser(prog="python -m tools.benchmark")
parser.add_argument("--only", choices=PARTS, nargs="+", help="run some parts")
only = parser.parse_args().only
site = site_files()
with sync_playwright() as playwright:
    for name in only or PARTS:
        print(*PARTS[name](playwright, site), sep="\n", end="\n\n", flush=True)
