import pytest

from tests.server import Server


@pytest.fixture
def server(tmp_path):
    """A new install, not yet started."""
    install = Server(tmp_path).migrated()
    yield install
    assert not install.log.exists() or "Traceback" not in install.output
