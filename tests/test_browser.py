import os
import sys

import pytest

from ldk import browser as finder


@pytest.fixture
def empty_machine(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(finder, "_MAC_APPS", ())
    for name in ("LDK_BROWSER", "PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA"):
        monkeypatch.delenv(name, raising=False)


def test_without_a_browser_the_error_says_how_to_get_one(empty_machine):
    with pytest.raises(finder.BrowserError, match=r"install one.*LDK_BROWSER"):
        finder.find_browser()


def test_chrome_is_found_where_windows_keeps_it(empty_machine, monkeypatch, tmp_path):
    chrome = tmp_path / "Google/Chrome/Application/chrome.exe"
    chrome.parent.mkdir(parents=True)
    chrome.touch(mode=0o755)
    monkeypatch.setenv("LOCALAPPDATA", str(tmp_path))
    assert os.path.samefile(finder.find_browser(), chrome)


def test_the_variable_wins_and_a_wrong_one_is_not_passed_over(monkeypatch, tmp_path):
    monkeypatch.setenv("LDK_BROWSER", sys.executable)
    assert finder.find_browser() == sys.executable
    monkeypatch.setenv("LDK_BROWSER", str(tmp_path / "missing"))
    with pytest.raises(finder.BrowserError, match="missing"):
        finder.find_browser()
