from django.db import models


class Lookalike(models.Model):
    """A photo that the last search for duplicates found to look like the others of its group."""

    photo = models.ForeignKey("catalog.Photo", models.CASCADE, related_name="+")
    group = models.IntegerField(db_index=True)
    dismissed = models.BooleanField(default=False)  # The user keeps them all.
