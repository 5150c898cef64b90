from django.db import models

from campaigns.models import User


class Portrait(models.Model):
    """An uploaded picture, shrunk and encoded afresh. It never changes, so many can share one."""

    digest = models.CharField(max_length=64, unique=True)
    image = models.BinaryField()
    thumbnail = models.BinaryField()
    uploaded_by = models.ForeignKey(
        User, models.SET_NULL, null=True, related_name="portraits", help_text="Empty if imported."
    )

    def __str__(self) -> str:
        return f"Portrait {self.pk}"
