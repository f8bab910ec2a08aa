"""Files on disk. They are only ever read."""

from pathlib import Path

from django.db import models


class Folder(models.Model):
    path = models.TextField(unique=True)  # Absolute.


class File(models.Model):
    class State(models.IntegerChoices):
        UNREAD = 0
        READ = 1
        FAILED = 2

    folder = models.ForeignKey(Folder, models.PROTECT, related_name="files", db_index=False)
    name = models.TextField()
    size = models.BigIntegerField()
    modified_ns = models.BigIntegerField()
    digest = models.CharField(max_length=64, blank=True, db_index=True)  # SHA-256 of the content, once read.
    photo = models.ForeignKey("catalog.Photo", models.CASCADE, null=True, related_name="files")
    state = models.SmallIntegerField(choices=State.choices, default=State.UNREAD, db_index=True)
    missing = models.BooleanField(default=False)
    attempts = models.SmallIntegerField(default=0)
    problem = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["folder", "name"], name="one_row_a_file")]

    @property
    def path(self) -> Path:
        return Path(self.folder.path, self.name)
