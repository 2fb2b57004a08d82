"""ldk works when installed from a git URL, which builds its wheel, away from the checkout."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from ldk.browser import BrowserError, find_browser

ROOT = Path(__file__).parents[1]
SOURCES = """
.gitignore .npmrc LICENSE README.md bundle_assets.py hatch_build.py package-lock.json package.json
pyproject.toml
"""


def run(*words, folder, **environment):
    done = subprocess.run(words, cwd=folder, env=os.environ | environment, capture_output=True, text=True)
    assert done.returncode == 0 and "Traceback" not in done.stderr, done.stdout + done.stderr
    return done.stdout


def test_an_installed_ldk_builds_checks_and_exports_a_course(tmp_path):
    repository, installed = tmp_path / "repository", tmp_path / "installed"
    for name in ("ldk", "templates"):
        shutil.copytree(
            ROOT / name, repository / name, ignore=shutil.ignore_patterns("_assets", "__pycache__")
        )
    for name in SOURCES.split():
        shutil.copy(ROOT / name, repository)
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
    for words in (["init"], ["add", "."], [*identity, "commit", "-m", "Sources"]):
        run("git", *words, folder=repository)
    install = ["install", "--no-deps", "--no-cache-dir", "--target", installed, f"git+{repository.as_uri()}"]
    run(sys.executable, "-m", "pip", *install, folder=tmp_path)

    def python(*words, folder=tmp_path):
        return run(sys.executable, *words, folder=folder, PYTHONPATH=str(installed))

    assert python("-c", "import ldk.paths; print(ldk.paths.TEMPLATES)").startswith(str(installed))
    python("-m", "ldk", "new", "course")
    python("-m", "ldk", "build", folder=tmp_path / "course")
    pages = [page.read_text(encoding="utf-8") for page in (tmp_path / "course/build/site").glob("*.html")]
    assert len(pages) == 2
    assert any("data-tables" in page and "katex" in page for page in pages)
    assert (installed / "ldk/_assets/licences/katex.txt").exists()

    try:
        find_browser()
    except BrowserError as error:
        pytest.skip(str(error))
    assert "nothing found" in python("-m", "ldk", "check", folder=tmp_path / "course")
    (tmp_path / "maths.md").write_text("## Maths\n\n$x^2$\n")
    for source in ("maths.md", "course/decks"):
        python("-m", "ldk", "export", "pdf", source, "--no-cache", "-o", "pdf")
    assert sorted(file.name for file in (tmp_path / "pdf").iterdir()) == ["averages.pdf", "maths.pdf"]
