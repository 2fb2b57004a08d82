"""V8 has one owner, which any thread may use."""

import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]

STARTED_ON_A_WORKER = """
import sys, threading, pathlib, py_mini_racer
from ldk import v8

plain = py_mini_racer.init_mini_racer
py_mini_racer.init_mini_racer = lambda **options: print(*options["flags"]) or plain(**options)
engine = v8.Engine(pathlib.Path(sys.argv[1]))
worker = threading.Thread(target=lambda: print(engine.call("twice", 4)))
worker.start()
worker.join()
print(engine.call("twice", 21))
"""

STARTED_IN_AN_EVENT_LOOP = """
import asyncio, sys, pathlib
from ldk import v8

engine = v8.Engine(pathlib.Path(sys.argv[1]))

async def use():
    print(engine.call("twice", 4))

asyncio.run(use())
print(engine.call("twice", 21))
"""


def printed(program, folder):
    script = folder / "twice.js"
    script.write_text("function twice(x) { return 2 * x }")
    done = subprocess.run([sys.executable, "-c", program, script], capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.split()


def test_nothing_else_names_the_library():
    files = [*(ROOT / "ldk").rglob("*.py"), *(ROOT / "benchmarks").glob("*.py")]
    naming = [file for file in files if "mini_racer" in file.read_text(encoding="utf-8")]
    assert naming == [ROOT / "ldk" / "v8.py"]


def test_v8_started_on_a_worker_serves_the_main_thread_and_exits_cleanly(tmp_path):
    *flags, first, second = printed(STARTED_ON_A_WORKER, tmp_path)
    assert (first, second) == ("8", "42")
    # Only a CPU with protection keys crashes without it.
    assert "--no-memory-protection-keys" in flags


def test_v8_outlives_the_event_loop_that_first_needed_it(tmp_path):
    assert printed(STARTED_IN_AN_EVENT_LOOP, tmp_path) == ["8", "42"]
