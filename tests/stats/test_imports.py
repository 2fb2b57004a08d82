import subprocess
import sys

SCRIPT = """
import sys
from ldk import stats
stats.dnorm(stats.rng(1).normal(3))
print("scipy" in sys.modules)
stats.qt(0.9, 3)
print("scipy.special" in sys.modules, "scipy.stats" in sys.modules, "ldk.plot" in sys.modules)
"""


def test_only_what_a_call_needs_is_loaded():
    output = subprocess.run([sys.executable, "-c", SCRIPT], capture_output=True, text=True, check=True).stdout
    assert output.split() == ["False", "True", "False", "False"]
