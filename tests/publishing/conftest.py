import pytest

from ldk.site.browser import BrowserError, find_browser
from tests.site.course import Course


@pytest.fixture(scope="session", autouse=True)
def needs_a_browser():
    try:
        find_browser()
    except BrowserError as error:
        pytest.skip(str(error))


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    """One course for a module's tests, since each command starts a browser."""
    root = tmp_path_factory.mktemp("course")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(root)
        yield Course(root)


@pytest.fixture
def course(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Course(tmp_path)
