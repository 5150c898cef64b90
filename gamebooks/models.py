import secrets

from django.db import models
from django.urls import reverse

from campaigns.models import Campaign, GameRow, User
from sheets.models import Barbarian


class Edition(models.Model):
    """One version of a story, as it was uploaded but in UTF-8. Its text never changes."""

    digest = models.CharField(max_length=64, unique=True)
    source = models.BinaryField()
    story = models.PositiveIntegerField(null=True, help_text="Its place in a Twine archive.")
    reader = models.PositiveSmallIntegerField(help_text="The version of Wardrum's Twine reader.")
    title = models.CharField(max_length=120)
    ifid = models.CharField("IFID", max_length=64, blank=True)
    # Its chance of victory and deadliest passages, once they have been worked out.
    odds = models.JSONField(null=True, editable=False)

    def __str__(self) -> str:
        return self.title

    @property
    def text(self) -> str:
        return bytes(self.source).decode()


class Book(models.Model):
    """A place on someone's shelf. Replacing the book points it at another edition."""

    owner = models.ForeignKey(User, models.CASCADE, related_name="books")
    edition = models.ForeignKey(Edition, models.PROTECT, related_name="books")
    shared_with = models.ManyToManyField(Campaign, blank=True, related_name="+")

    def __str__(self) -> str:
        return self.edition.title

    def get_absolute_url(self) -> str:
        return reverse("book", args=[self.pk])


class Playthrough(GameRow):
    """A barbarian's place in one edition. The sheet and any waiting question are theirs."""

    barbarian = models.ForeignKey(Barbarian, models.RESTRICT, related_name="+")
    edition = models.ForeignKey(Edition, models.PROTECT, related_name="playthroughs")
    # Its book's key on the shelf, which may since have been replaced or removed.
    shelf_key = models.CharField(max_length=64, blank=True, default="", editable=False)
    place = models.JSONField(editable=False)
    closed = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["barbarian"],
                condition=models.Q(archived=False, closed=False),
                name="one_open_book_each",
                violation_error_message="This barbarian is already in another book.",
            )
        ]

    def __str__(self) -> str:
        return f"{self.barbarian} in {self.edition}"


def new_code() -> str:
    return secrets.token_urlsafe(16)


class Invitation(models.Model):
    """A link that lets anyone who has it play solo, as a guest."""

    host = models.OneToOneField(User, models.CASCADE, related_name="+")
    code = models.CharField(max_length=32, unique=True, default=new_code, editable=False)

    def __str__(self) -> str:
        return f"{self.host}'s invitation to solo play"
