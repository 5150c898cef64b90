"""What the servers of one install share, beside the game."""

from django.db import models


class Temporary(models.Model):
    """The table of `campaigns.system.temporary`, which is the way to read and write it."""

    key = models.CharField(max_length=200, primary_key=True)
    expires = models.FloatField(help_text="In seconds since 1970.")
    number = models.IntegerField()
    value = models.BinaryField()

    def __str__(self) -> str:
        return self.key


class KeyFingerprint(models.Model):
    """One row, by which a server knows whether its secret key is the one that signed people in."""

    digest = models.CharField(max_length=64)
    from_environment = models.BooleanField(default=False)

    def __str__(self) -> str:
        return "The secret key's fingerprint"
