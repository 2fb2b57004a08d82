"""A course in R, beside knitr alone and Quarto."""

import shutil
import subprocess
from pathlib import Path

from benchmarks import peers
from benchmarks.builds import compare, with_prose_edit
from benchmarks.timing import LDK, ROOT, Command, cold_build, heading, side_by_side
from ldk.execute.r.engine import find_rscript

COURSE = ROOT / "tests" / "execute" / "r_course"
_PACKAGES = "library(svglite); library(ggplot2); library(rmarkdown)"
_KNIT = 'knitr::opts_chunk$set(dev = "svglite"); knitr::knit("whole.Rmd", quiet = TRUE)'


def run(folder: Path, runs: int) -> None:
    rscript = find_rscript()
    if not rscript or subprocess.run([rscript, "-e", _PACKAGES], capture_output=True).returncode:
        print("\nThe R rows need: apt install r-cran-knitr r-cran-svglite r-cran-ggplot2 r-cran-rmarkdown")
        return
    peers.install()
    ours, theirs = (
        shutil.copytree(COURSE, folder / name, ignore=shutil.ignore_patterns("_freeze")) / "braking.qmd"
        for name in ("r-ldk", "r-quarto")
    )
    # knitr knows no includes.
    text = theirs.read_text("utf-8")
    for part in theirs.parent.glob("_*.qmd"):
        text = text.replace(f"{{{{< include {part.name} >}}}}", part.read_text("utf-8"))
    theirs.with_name("whole.Rmd").write_text(text, "utf-8")
    quarto, alone = peers.quarto(theirs), Command([rscript, "-e", _KNIT], theirs.parent)

    heading("Work", "ldk", "Peer", "Its cost", "Ratio")
    cold, knitr, quarto_cold = side_by_side([cold_build(ours), alone, quarto], runs)
    compare("Cold build, the R deck", cold, "knitr alone", knitr)
    compare("Cold build, the R deck", cold, "Quarto, not embedded", quarto_cold)
    cached = Command([LDK, "build", ours.name, "-o", "out"], ours.parent)
    warm, quarto_warm = side_by_side([with_prose_edit(cached, ours), with_prose_edit(quarto, theirs)], runs)
    compare("The R deck after a prose edit", warm, "Quarto, not embedded", quarto_warm)
