"""What belongs to the install rather than to a campaign."""

from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils import timezone


class User(AbstractUser):
    runs_games = models.BooleanField(default=False, help_text="May start campaigns.")
    came_back_as = models.ForeignKey(
        "self",
        models.SET_NULL,
        null=True,
        editable=False,
        related_name="former_selves",
        help_text="Whom a GM gave this person's seat back to. It proves nothing by itself.",
    )
    merged_into = models.ForeignKey(
        "self",
        models.CASCADE,
        null=True,
        editable=False,
        related_name="aliases",
        help_text="Who has all that this guest had, and whom their recovery code now signs in.",
    )

    def __str__(self) -> str:
        return (self.is_guest and self.first_name) or self.username

    @property
    def is_guest(self) -> bool:
        return not self.has_usable_password()

    @property
    def may_start_campaigns(self) -> bool:
        return self.runs_games or self.is_superuser

    @property
    def has_games_left_behind(self) -> bool:
        return self.former_selves.filter(is_active=True, seats__archived=False).exists()

    def end_other_ways_in(self) -> None:
        """One-time links, and the recovery codes of guests who were merged into this person."""
        self.link_set.all().delete()
        self.aliases.all().delete()


class Link(models.Model):
    """A one-time link. Only a digest is kept, so the database can't give one away."""

    digest = models.CharField(max_length=64, unique=True)
    user = models.ForeignKey(
        User, models.CASCADE, null=True, blank=True, help_text="Empty for the set-up link."
    )
    expires = models.DateTimeField()
    resets_password = models.BooleanField(
        default=False, help_text="Whoever uses it may set a password without the old one."
    )

    class Meta:
        verbose_name = "one-time link"

    def __str__(self) -> str:
        return f"Sign-in link for {self.user}" if self.user else "Set-up link"


class SentForm(models.Model):
    """The latest plain form from a browser, kept for a while so that it can't act twice."""

    digest = models.CharField(max_length=64, unique=True)
    browser = models.CharField(max_length=64)
    at = models.DateTimeField(default=timezone.now)
    led_to = models.TextField(blank=True, help_text="Empty until it has been answered.")
    session_key = models.CharField(max_length=40, blank=True, help_text="If it signed someone in.")

    def __str__(self) -> str:
        return f"A form sent at {self.at}"


class Install(models.Model):
    """The one row of settings that outlive a restart."""

    phones_let_in = models.BooleanField(default=False, help_text="Listen to the LAN at each start.")

    class Meta:
        verbose_name_plural = "install and backups"
        permissions = [("let_phones_in", "Can open the server to the LAN")]

    def __str__(self) -> str:
        return "This install"
