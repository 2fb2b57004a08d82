import pytest
from click.testing import CliRunner

from ldk.cli import main
from tests.decks.lectures import DECKS


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The folder of the shipped decks' pages. The usual cache spares compiling their figures again."""
    folder = tmp_path_factory.mktemp("site")
    result = CliRunner().invoke(main, ["build", str(DECKS), "-o", str(folder)], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return folder
