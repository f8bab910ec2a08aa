"""Each user's history, for undo and redo."""

from django.conf import settings
from django.db import models


class Edit(models.Model):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    title = models.TextField()
    steps = models.BinaryField()  # See `library.catalog.undo`.
    undone = models.BooleanField(default=False)
