import factory
from factory.django import DjangoModelFactory

from campaigns.act import own_write
from campaigns.models import Campaign, Member, User
from campaigns.snapshot import shared
from encounters.models import Monster
from sheets.models import Adventurer, Creature, Effect, Item, OwnWare


class UserFactory(DjangoModelFactory):
    class Meta:
        model = User

    username = factory.Sequence(lambda n: f"user{n}")
    password = factory.django.Password(None)


class PlayStateFactory(DjangoModelFactory):
    """Sets a scene directly. Nothing else in the tests may write round the runner."""

    @classmethod
    def _generate(cls, strategy, params):
        shared.forget()  # The revision doesn't move, as it would for an action.
        with own_write():
            return super()._generate(strategy, params)


class CampaignFactory(PlayStateFactory):
    class Meta:
        model = Campaign

    name = factory.Sequence(lambda n: f"Campaign {n}")


class MemberFactory(PlayStateFactory):
    class Meta:
        model = Member

    campaign = factory.SubFactory(CampaignFactory)
    user = factory.SubFactory(UserFactory)
    name = factory.Sequence(lambda n: f"Player {n}")


class CreatureFactory(PlayStateFactory):
    class Meta:
        model = Creature

    name = factory.Sequence(lambda n: f"Creature {n}")
    kind = "character"
    hp = 8
    max_hp = factory.LazyAttribute(lambda creature: max(creature.hp, 8))


class AdventurerFactory(PlayStateFactory):
    class Meta:
        model = Adventurer

    campaign = factory.SelfAttribute("creature.campaign")
    character_class = "fighter"


class ItemFactory(PlayStateFactory):
    class Meta:
        model = Item

    campaign = factory.SelfAttribute("owner.campaign")
    name = "Torch"
    purpose = factory.LazyAttribute(lambda item: "torch" if item.name == "Torch" else "")


class OwnWareFactory(PlayStateFactory):
    class Meta:
        model = OwnWare

    name = "Flute"
    listed_as = "own-flute"
    price = 300


class EffectFactory(PlayStateFactory):
    class Meta:
        model = Effect

    campaign = factory.SelfAttribute("creature.campaign")
    name = "Blessed"


class MonsterFactory(DjangoModelFactory):
    class Meta:
        model = Monster

    name = "Bog hound"
    attacks = "bite 1d6"


def character(player, *, name="Ysolde", hp=8, max_hp=8, **sheet):
    creature = CreatureFactory(
        campaign=player.campaign, player=player, name=name, hp=hp, max_hp=max_hp
    )
    AdventurerFactory(creature=creature, **sheet)
    return creature


def put(row, **fields):
    """Set a scene by changing a row directly."""
    shared.forget()
    with own_write():
        type(row).everything.filter(pk=row.pk).update(**fields)
    row.refresh_from_db()


def fresh(row):
    return type(row).everything.get(pk=row.pk)
