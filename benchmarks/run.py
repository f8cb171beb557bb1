"""Run benchmark suites, and with --record put their figures into docs/figures.md.

A suite is a module in suites/. Its docstring gives its method, and `rows()` yields its measurements.
"""

import argparse
import re
from importlib import import_module

from harness import ROOT, Row

from swigsat.common.files import write_whole

PAGE = ROOT / "docs" / "figures.md"
HEADER = "| task | swigsat | peak | peer | peer's time | peer / swigsat | note |\n|---|--:|--:|---|--:|--:|---|"


def duration(seconds: float | None) -> str:
    return "" if seconds is None else f"{seconds * 1000:.3g} ms" if seconds < 0.1 else f"{float(f'{seconds:.3g}'):g} s"


def line(row: Row) -> str:
    ratio = f"{float(f'{row.peer_seconds / row.seconds:.2g}'):,g}x" if row.peer_seconds else ""
    memory = f"{row.megabytes:.0f} MB" if row.megabytes else ""
    cells = [row.task, duration(row.seconds), memory, row.peer, duration(row.peer_seconds), ratio, row.note]
    return "| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |"


def record(name: str, section: str) -> None:
    page, heading = PAGE.read_text("utf-8"), f"## {name}\n"
    earlier = re.search(rf"^{heading}.*?(?=^## |\Z)", page, re.MULTILINE | re.DOTALL)
    start, end = earlier.span() if earlier else (len(page), len(page))
    write_whole(PAGE, f"{page[:start].rstrip()}\n\n{heading}{section}\n\n{page[end:]}".rstrip() + "\n")


def main() -> None:
    names = sorted(path.stem for path in (ROOT / "benchmarks" / "suites").glob("*.py"))
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suites", nargs="*", metavar="SUITE", help=f"any of {', '.join(names)} (default: all)")
    parser.add_argument("--record", action="store_true")
    args = parser.parse_args()
    for name in args.suites or names:
        suite, lines = import_module(f"suites.{name}"), [HEADER]
        print(f"\n## {name}\n{HEADER}", flush=True)
        for row in suite.rows():
            lines.append(line(row))
            print(lines[-1], flush=True)
        if args.record:
            record(name, "\n".join([suite.__doc__.strip(), "", *lines]))


if __name__ == "__main__":
    main()
