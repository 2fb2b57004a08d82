import pytest

from tests.site.course import Course


@pytest.fixture
def course(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Course(tmp_path)


@pytest.fixture(params=["1", "0"], ids=["forking", "not forking"])
def any_platform(request, monkeypatch):
    """Also as on macOS and Windows, where the runner does not fork."""
    monkeypatch.setenv("LDK_FORK", request.param)
