"""A folder of decks to edit and build."""

import re
import textwrap
from pathlib import Path

from click.testing import CliRunner
from lxml import html

from ldk.cli import main

# One transparent pixel.
GIF = bytes.fromhex("47494638396101000100800000000000ffffff21f90401000000002c00000000010001000002024401003b")


def cell(code, **options):
    header = "".join(f"#| {name.replace('_', '-')}: {value}\n" for name, value in options.items())
    return f"```{{python}}\n{header}{textwrap.dedent(code).strip()}\n```\n\n"


def line_figure(name, height="slope * x", before=""):
    """The source of a small live figure."""
    return (
        f"@ldk.figure(slope=ldk.slider(0, 4, step=1, value=1, label='Slope $b$'))\n"
        f"def {name}(slope):\n"
        f'    """A line."""\n'
        f"    {before or 'pass'}\n"
        f"    x = 2\n"
        f"    chart, p = ldk.single(400, 300, xdom=(0, 2), ydom=(0, 20))\n"
        f"    p.seg(0, 0, x, {height})\n"
        f'    p.header(f"height {{{height}:.1f}}")\n'
        f"    return chart\n"
    )


class Course:
    def __init__(self, root: Path):
        self.root = root
        self.decks = root / "decks"
        self.site = root / "build" / "site"
        self.decks.mkdir(exist_ok=True)

    def write(self, name, content):
        path = self.decks / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def edit(self, name, old, new):
        text = (self.decks / name).read_text("utf-8")
        assert old in text
        self.write(name, text.replace(old, new))

    def run(self, *arguments):
        return CliRunner().invoke(main, [str(argument) for argument in arguments], catch_exceptions=False)

    def build(self, *arguments):
        result = self.run("build", *arguments)
        assert result.exit_code == 0, result.output
        return result

    def errors(self, *arguments):
        result = self.run("build", *arguments)
        assert result.exit_code == 1, result.output
        return result.stderr.replace("\\", "/").splitlines()

    def text(self, name="deck"):
        return (self.site / f"{name}.html").read_text("utf-8")

    def page(self, name="deck"):
        return html.fromstring(self.text(name))

    def show(self, deck):
        """Builds `deck` as deck.md and gives its page."""
        self.write("deck.md", deck)
        self.build()
        return self.page()

    def printed(self, name="deck"):
        """Builds, and gives what the cells print."""
        self.build()
        return [output.text_content() for output in self.page(name).find_class("stdout")]

    def published(self):
        return {path.name: path.read_bytes() for path in self.site.iterdir()}

    def counting(self, name="runs"):
        """A line of Python that counts its runs."""
        return f"print(end='.', file=open({str(self.root / name)!r}, 'a'), flush=True)"

    def count(self, name="runs"):
        return len((self.root / name).read_text())

    def stylesheet(self, name="deck"):
        """The author's styles, without spaces."""
        return re.sub(
            r"\s+", "", "".join(style.text or "" for style in self.page(name).head.findall("style")[1:])
        )
