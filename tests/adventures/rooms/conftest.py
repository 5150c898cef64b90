import pytest

from tests.adventures.factories import AdventureFactory, RoomFactory


@pytest.fixture
def adventure(gm):
    return AdventureFactory(campaign=gm.campaign)


@pytest.fixture
def write(adventure):
    def add_room(text="", key="4", title="Chapel", **more):
        return RoomFactory(adventure=adventure, key=key, title=title, text=text, **more)

    return add_room
