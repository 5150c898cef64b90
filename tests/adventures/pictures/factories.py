import io

import factory

from adventures.models.pictures import Picture, Showing
from adventures.pictures import files
from tests.factories import PlayStateFactory
from tests.sheets.pictures.files import plain


class PictureFactory(PlayStateFactory):
    class Meta:
        model = Picture

    campaign = factory.SelfAttribute("adventure.campaign")
    name = "The cellars"
    file = factory.LazyFunction(lambda: files.store(files.read(io.BytesIO(plain()))))


class ShowingFactory(PlayStateFactory):
    class Meta:
        model = Showing

    campaign = factory.SelfAttribute("picture.campaign")
    gm_label = factory.SelfAttribute("picture.name")
