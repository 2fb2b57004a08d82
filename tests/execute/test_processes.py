"""Processes, on every system. No deck here has maths or sliders, so none needs V8."""

import os
import socket
import subprocess
import sys
from contextlib import ExitStack

import pytest

from tests.course import cell

LDK = [sys.executable, "-m", "ldk"]
# A connection closes when the process that holds it ends, whatever the system.
HOLD = "import socket; held = socket.create_connection(('127.0.0.1', {})); held.send(b'.')"


@pytest.mark.parametrize(
    ("ending", "decks"), [("kill", 1), ("kill", 3), ("pass", 1), ("os._exit(1)", 1)], ids=str
)
def test_no_process_outlives_the_build(course, any_platform, ending, decks):
    with socket.create_server(("127.0.0.1", 0)) as server, ExitStack() as stack:
        hold = HOLD.format(server.getsockname()[1])
        code = f"""
            import os, subprocess, sys
            {hold}
            child = {hold + "; print(flush=True); held.recv(1)"!r}
            subprocess.Popen([sys.executable, '-c', child], stdout=subprocess.PIPE).stdout.readline()
            {"sum(range(10**11))" if ending == "kill" else ending}
        """
        course.write("deck.md", "## A\n" + cell(code))
        for number in range(1, decks):
            course.write(f"other{number}.md", "## A")
        build = stack.enter_context(subprocess.Popen([*LDK, "build"], stdout=subprocess.DEVNULL))
        stack.callback(build.kill)
        server.settimeout(60)
        connections = [stack.enter_context(server.accept()[0]) for _ in range(2)]
        for connection in connections:
            connection.settimeout(30)
            assert connection.recv(1) == b"."
        if ending == "kill":
            build.kill()
        assert (build.wait(60) == 0) == (ending == "pass")
        for connection in connections:
            try:
                assert connection.recv(1) == b""
            except ConnectionResetError:  # as Windows reports the same
                continue


@pytest.mark.parametrize("pool", ["concurrent.futures.ProcessPoolExecutor(1)", "multiprocessing.Pool(1)"])
def test_a_cells_pool_runs_a_modules_function_and_explains_its_own(course, monkeypatch, pool):
    monkeypatch.setenv("LDK_FORK", "0")
    course.write("helper.py", "def square(x): return x * x")
    code = f"""
        import concurrent.futures, multiprocessing
        from helper import square
        with {pool} as pool:
            print(list(pool.map(square, [2, 3])))
    """
    course.write("deck.md", "## A\n" + cell(code))
    assert course.printed() == ["[4, 9]"]
    course.edit("deck.md", "from helper import square", "def square(x): return x * x")
    (error,) = course.errors()
    assert error.startswith("decks/deck.md:6:") and "`square` is defined in a cell" in error


def test_what_a_cells_pool_read_is_never_stale(course):
    course.write("helper.py", "def read(): return open('../a.txt').read()")
    code = (
        "import concurrent.futures as f, helper\nprint(f.ProcessPoolExecutor(1).submit(helper.read).result())"
    )
    course.write("deck.md", "## A\n" + cell(code))
    for text in "12":
        course.write("../a.txt", text)
        assert course.printed() == [text]


def test_a_name_that_the_console_cannot_show(course):
    course.write("wykład.md", "## A\n" + cell("print('żółw')"))
    done = subprocess.run(
        [*LDK, "build"], env={**os.environ, "PYTHONIOENCODING": "cp1252"}, capture_output=True
    )
    assert (done.returncode, done.stderr) == (0, b"")
    assert rb"wyk\u0142ad.html" in done.stdout
    assert "żółw" in course.text("wykład")


@pytest.mark.parametrize(("setting", "is_shared"), [("", True), ("string.digits = 'ours'", False)])
def test_long_work_is_shared_only_with_workers_that_agree(course, monkeypatch, setting, is_shared):
    course.write("helper.py", "shift = 0")
    code = f"""
        import helper, numpy as np, string
        from ldk.live import workers
        workers.processes.budget, workers._SECONDS_WORTH_SHARING, workers._SECONDS_A_CHUNK = 2, 0, 1e-6
        workers._SECONDS_WORTH_SHOWING = 0
        np.set_printoptions(precision=2)
        helper.shift, done_here = 1, []
        {setting}
        {course.counting()}
        def work(items):
            assert work.__code__.co_filename.endswith('deck.md')
            done_here.extend(items)
            rare = open('rare.txt').read() if 21 in items else ''
            return str(np.array([helper.shift / 3])) + string.digits[:4] + rare
        print(*sorted(set(workers.run_in_chunks(work, range(23), ''))), 21 not in done_here)
    """
    course.write("deck.md", "## A\n" + cell(code))
    usual = "[0.33]0123" if is_shared else "[0.33]ours"
    for text in "xy":
        course.write("rare.txt", text)
        assert course.printed() == [f"{usual} {usual}{text} {is_shared}"]
    assert course.count() == 2
    monkeypatch.setenv("UNRELATED", "1")
    course.build()
    assert course.count() == 2
