import os
import random
import sqlite3
import sys

import pytest

from ldk.site import cache
from tests.course import GIF, cell


def test_a_prose_edit_reruns_no_python(course):
    code = f"import inspect, json, helper\n{course.counting()}\ndef f(): pass\ninspect.getsource(f);"
    course.write("helper.py", "")
    course.write("deck.md", "## Old title\n" + cell(code))
    course.build()
    course.edit("deck.md", "## Old title\n", "## First\n\nNew words, $x^2$.\n\n## New title\n")
    course.write("other.md", "## Another deck")
    course.write("unused.csv", "1")
    os.utime(course.decks / "helper.py")
    course.build()
    course.build("--notes")
    assert "New words" in course.text()
    assert course.count() == 1
    course.build("--no-cache")
    assert course.count() == 2


@pytest.mark.parametrize(
    ("code", "file", "before", "after"),
    [
        ("open('a.txt').read()", "a.txt", "1", "2"),
        ("open('../a.txt').read()", "../a.txt", "1", "2"),
        ("os.read(os.open('a.txt', os.O_RDONLY), 9).decode()", "a.txt", "1", "2"),
        ("__import__('helper').x", "helper.py", "x = 1", "x = 2"),
        ("__import__('kit.inner').inner.x", "kit/inner.py", "x = 1", "x = 2"),
        ("runpy.run_path('script.py')['x']", "script.py", "x = 1", "x = 2"),
        ("len(os.listdir('data'))", "data/b.csv", None, ""),
        ("len(glob.glob('data/*.csv'))", "data/b.csv", None, ""),
        ("len(list(pathlib.Path('data').rglob('*.csv')))", "data/more/b.csv", None, ""),
        ("1 + pathlib.Path('b.csv').exists()", "b.csv", None, ""),
        ("1 + os.path.isfile('b.csv')", "b.csv", None, ""),
        ("getattr(__import__('colorsys'), 'x', 1)", "colorsys.py", None, "x = 2"),
        ("subprocess.check_output([sys.executable, 's.py'], text=True)", "s.py", "print(1)", "print(2)"),
        ("subprocess.getoutput(sys.executable + ' read.py')", "data/a.csv", "1", "2"),
    ],
)
def test_a_change_to_what_a_cell_read_reruns_it(course, code, file, before, after):
    course.write("data/a.csv", "")
    course.write("read.py", "print(open('data/a.csv').read())")
    course.write(
        "deck.md", "## A\n" + cell(f"import glob, os, pathlib, runpy, subprocess, sys\nprint({code})")
    )
    times = course.write(file, before).stat() if before else None
    assert course.printed() == ["1"]
    changed = course.write(file, after)
    if times:
        os.utime(changed, ns=(times.st_atime_ns, times.st_mtime_ns))
    assert course.printed() == ["2"]


def test_a_database_is_an_input(course):
    database = sqlite3.connect(course.decks / "marks.db", isolation_level=None)
    database.execute("create table marks as select 1 as mark")
    query = "sqlite3.connect('marks.db').execute('select mark from marks').fetchone()[0]"
    course.write("deck.md", "## A\n" + cell(f"import sqlite3\n{query}"))
    assert course.printed() == ["1"]
    database.execute("update marks set mark = 2")
    database.close()
    assert course.printed() == ["2"]


def test_a_new_version_of_a_library_or_of_ldk_reruns_cells(course, monkeypatch):
    library = course.write("../site-packages/somelib.py", "version = 1")
    monkeypatch.setenv("PYTHONPATH", str(library.parent.resolve()), prepend=os.pathsep)
    monkeypatch.syspath_prepend(library.parent.resolve())
    course.write("deck.md", "## A\n" + cell(f"import somelib\n{course.counting()}\nsomelib.version"))
    assert course.printed() == course.printed() == ["1"]
    library.write_text("version = 22")
    assert course.printed() == ["22"]
    (library.parent / "somelib-23.dist-info").mkdir()
    course.build()
    assert course.count() == 3
    monkeypatch.setattr(cache, "installation", lambda: "another ldk")
    course.build()
    assert course.count() == 4


@pytest.mark.parametrize(
    ("file", "before", "after", "expected"),
    [
        ("_part.md", "old", "included anew", "included anew"),
        ("_metadata.yml", None, "footer: shared anew", "shared anew"),
        ("style.css", "@import 'more.css';", "p{color:#123456}", "#123456"),
        ("more.css", "", "p{color:#654321}", "#654321"),
        ("_colours.scss", "$c: red;", "$c: #abcdef;", "#abcdef"),
        ("dot.gif", GIF, b"GIF89a-new", "R0lGODlhLW5ldw=="),
        ("_templates/player.html.j2", None, "own player", "own player"),
    ],
)
def test_a_change_to_any_file_of_a_page_rebuilds_it(course, file, before, after, expected):
    files = {"_part.md": "", "style.css": "@import 'more.css';", "more.css": "", "_colours.scss": "$c: red;"}
    for name, content in {**files, "dot.gif": GIF, "theme.scss": "@import 'colours'; p{color:$c}"}.items():
        course.write(name, content)
    course.write(
        "deck.md", "---\ncss: style.css\ntheme: theme.scss\n---\n![a](dot.gif)\n\n{{< include _part.md >}}\n"
    )
    if before:
        course.write(file, before)
    course.build()
    course.build()
    assert expected not in course.text()
    course.write(file, after)
    course.build()
    assert expected in course.text()


def test_a_file_saved_during_the_build_is_built_next_time(course):
    part = course.write("_part.md", "before")
    saving = f"import subprocess, sys\nopen({str(part)!r}, 'w').write('afterwards');"
    course.write("deck.md", "## A\n{{< include _part.md >}}\n\n" + cell(saving))
    course.build()
    course.build()
    assert "afterwards" in course.text()


def test_a_page_that_was_removed_is_written_again(course):
    course.show("## A")
    good = course.published()
    (course.site / "deck.html").unlink()
    (course.site / "index.html").unlink()
    course.build()
    assert course.published() == good


def test_a_damaged_cache_is_rebuilt(course):
    course.show("## A\n$x^2$\n\n" + cell("print(12345)"))
    good, generator = course.published(), random.Random(1)
    damages = [
        lambda data: b"",
        lambda data: data[: len(data) // 2],
        lambda data: generator.randbytes(len(data)),
        lambda data: data.replace(b"12345", b"54321"),
    ]
    for damage in damages:
        for entry in (course.root / "build" / "cache").iterdir():
            entry.write_bytes(damage(entry.read_bytes()))
        (course.site / "deck.html").unlink()
        course.build()
        assert course.published() == good


def test_decks_do_not_share_modules_or_state(course):
    for week in ("one", "two", "three"):
        course.write(f"{week}/helper.py", f"name = {week!r}")
        code = "import helper, json\nprint(helper.name, hasattr(json, 'mark'))\njson.mark = 1"
        course.write(f"{week}/{week}.md", "---\ntitle: T\n---\n" + cell(code))
    assert [course.printed(week) for week in ("one", "two", "three")] == [
        ["one False"],
        ["two False"],
        ["three False"],
    ]
    assert "helper" not in sys.modules


def test_the_cache_is_never_in_the_published_folder(course, monkeypatch):
    monkeypatch.setenv("HOME", str(course.root / "home"))
    monkeypatch.setenv("USERPROFILE", str(course.root / "home"))
    course.write("deck.md", "## A\n" + cell("1"))
    course.build("-o", "build")
    assert sorted(os.listdir(course.root / "build")) == ["deck.html", "index.html"]
