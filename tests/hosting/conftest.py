import pytest

from tests.server import Server


@pytest.fixture(scope="module")
def demo(tmp_path_factory, database):
    with Server(tmp_path_factory.mktemp("demo"), "--demo", database=database).migrated() as server:
        yield server
