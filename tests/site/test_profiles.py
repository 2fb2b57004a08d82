import re

import pytest

from tests.course import cell

DECK = """---
title: T
---
## A
[TEACHER]{.content-visible when-profile="teacher"} [ANSWER]{.content-hidden when-profile="student"}
[ONLINE]{.content-visible when-profile="online"} [HINT]{.content-visible when-meta="hints"}
"""


@pytest.fixture(autouse=True)
def deck(course, monkeypatch):
    monkeypatch.delenv("QUARTO_PROFILE", raising=False)
    course.write("deck.md", DECK)


def shown(course, *arguments):
    course.build(*arguments)
    return " ".join(re.findall(r">(TEACHER|ANSWER|ONLINE|HINT)<", course.text()))


def test_each_change_of_profile_builds_again(course, monkeypatch):
    assert shown(course) == "ANSWER"
    assert shown(course, "--profile", "student") == ""
    assert shown(course) == "ANSWER"
    monkeypatch.setenv("QUARTO_PROFILE", "student,online")
    assert shown(course) == "ONLINE"
    assert shown(course, "--profile", "teacher", "--profile", "online") == "TEACHER ANSWER ONLINE"


def test_the_default_and_groups(course):
    course.write("_quarto.yml", "profile:\n  default: online\n  group: [student, teacher]\n")
    assert shown(course) == "ONLINE"
    assert shown(course, "--profile", "teacher") == "TEACHER ANSWER"
    course.write("_quarto.yml", "profile:\n  group:\n    - [teacher, student]\n    - [online, paper]\n")
    assert shown(course) == "TEACHER ANSWER ONLINE"
    course.write("_quarto.yml.local", "profile:\n  default: [student, paper]\n")
    assert shown(course) == ""


def test_a_profile_has_options_and_the_first_wins(course):
    course.write("_quarto.yml", "hints: false\n")
    assert shown(course, "--profile", "student") == ""
    course.write("_quarto-student.yml", "hints: true\n")
    course.write("_quarto-exam.yaml", "hints: false\n")
    assert shown(course, "--profile", "student") == shown(course, "--profile", "student,exam") == "HINT"
    assert shown(course, "--profile", "exam,student") == ""


def test_a_profile_keeps_decks_back(course):
    course.write("_quarto.yml", "")
    course.write("_quarto-student.yml", 'project:\n  render: ["*.md", "!key.md"]\n')
    course.write("key.md", "## Key")
    course.build()
    assert (course.site / "key.html").exists()
    course.build("--profile", "student")
    assert not (course.site / "key.html").exists()


def test_a_misspelt_profile_is_refused(course):
    assert "deck.md:5: " in course.errors("--profile", "studnet")[0]
    course.write("deck.md", "## A")
    course.write("_quarto.yml", "profile:\n  group: [teacher, student]\n")
    assert "`Student` and `student` are nearly alike" in course.errors("--profile", "Student")[0]
    for settings in ("profiles:\n  default: student", "profile:\n  defualt: student", "profile: student"):
        course.write("_quarto.yml", settings)
        assert "_quarto.yml:1: " in course.errors()[0]


@pytest.mark.parametrize("command", ["build", "serve", "check", "export", "inspect"])
def test_every_command_that_builds_takes_a_profile(course, command):
    assert "--profile" in course.run(command, "--help").output


def test_cells_see_the_profiles(course):
    course.write("deck.md", cell("import os\nprint('for', os.environ.get('QUARTO_PROFILE'))"))
    for name in ("teacher", "student"):
        course.write("_quarto.yml", f"profile:\n  default: {name}\n")
        course.build()
        assert f"for {name}" in course.text()
    course.build("--profile", "online")
    assert "for online" in course.text()
