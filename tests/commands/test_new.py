import subprocess
import sys


def test_a_new_course_builds_and_its_golden_test_passes(course, monkeypatch):
    assert course.run("new", ".").exit_code == 0
    assert course.build().stderr == ""
    assert course.page("averages").xpath("//svg[@data-tables]/@data-figure") == ["sample_mean"]
    monkeypatch.delenv("LDK_UPDATE_GOLDEN", raising=False)
    assert subprocess.run([sys.executable, "-m", "pytest", "-q"]).returncode == 0
    assert "build/" in (course.root / ".gitignore").read_text()


def test_nothing_is_replaced(course):
    (course.root / "README.md").write_text("mine")
    assert course.run("new", ".").exit_code == 0
    course.write("figures.py", "mine")
    again = course.run("new", ".")
    assert again.exit_code == 1 and "exists already" in again.stderr
    assert (course.root / "README.md").read_text() == (course.decks / "figures.py").read_text() == "mine"
