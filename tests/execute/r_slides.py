"""Our course in R, and what Quarto shows for it. `quarto render` in its folder made its _freeze."""

import subprocess
from functools import cache
from pathlib import Path

import pytest

from ldk.execute.r.engine import find_rscript

COURSE = Path(__file__).with_name("r_course")

# Each slide's heading, its text without spaces, and how many pictures it has.
# One thing is moved: Quarto puts a table's caption above it, and we put it below.
QUARTOS_SLIDES = [
    ("The trials", "Wehave6trials,andtheslopeisb=0.82.speedmetres20630104017Table1:Thefirsttrials", 0),
    ("Two summaries", "mean(trials$speed)[1]46.66667range(trials$metres)[1]655", 0),
    ("A straight line", "Figure1:Distanceagainstspeed", 1),
    (
        "The code for a curve",
        'library(ggplot2)ggplot(trials,aes(speed,metres))+geom_point()+geom_smooth(method="lm",formula=y~poly(x,2))',
        0,
    ),
    ("A curve fits better than Figure 1", "", 1),
    ("Residuals", "round(resid(fit)[1:3],1)1233.7-0.5-1.7", 0),
    ("What causes what", "", 1),
    ("At 30 km/h", "Ittook10metres.", 0),
    ("At 60 km/h", "Ittook33metres.", 0),
    ("Your turn", "Howfardoesacartravelat70km/h?predict(fit,data.frame(speed=70),se.fit=TRUE)$df[1]4", 0),
]


@cache
def has_r():
    check = (
        "stopifnot(nzchar(sapply(c('knitr', 'svglite', 'ggplot2'), function(p) system.file(package = p))))"
    )
    return find_rscript() and subprocess.run([find_rscript(), "-e", check]).returncode == 0


def skip_without_r():
    if not has_r():
        pytest.skip("needs R: apt install r-base-core r-cran-knitr r-cran-svglite r-cran-ggplot2")


def slides_of(page):
    for unseen in page.xpath("//section//*[self::style or self::aside or @class='katex-mathml']"):
        unseen.drop_tree()
    found = []
    for slide in page.xpath("//section[.//h2]"):
        heading, pictures = (
            slide.find(".//h2"),
            slide.xpath(".//img | .//svg[@viewbox][not(ancestor::svg[ancestor::section])]"),
        )
        for part in (heading, *pictures):
            part.drop_tree()
        found.append(
            (" ".join(heading.text_content().split()), "".join(slide.text_content().split()), len(pictures))
        )
    return found
