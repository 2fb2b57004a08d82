import pytest

from ldk.browser import BrowserError, find_browser
from tests.course import Course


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
