import os
import platform
import tempfile
from pathlib import Path

import click

from benchmarks import builds, dense, growth, knitr, pages, plots

PARTS = {
    "builds": builds.run,
    "knitr": knitr.run,
    "pages": pages.run,
    "dense": dense.run,
    "plots": plots.run,
    "growth": growth.run,
}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--runs", default=5, help="Timings behind each median.")
def main(parts: tuple[str, ...], runs: int) -> None:
    """Time ldk beside Marp and Quarto. All parts run unless some are named."""
    machine = f"{os.cpu_count()} cores, {platform.system()} {platform.machine()}"
    print(f"{machine}, Python {platform.python_version()}")
    with tempfile.TemporaryDirectory() as folder:
        for part in parts or PARTS:
            PARTS[part](Path(folder), runs)


main()
