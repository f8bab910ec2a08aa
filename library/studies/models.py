"""What studies keep: rejected proposals, style maps and fixations."""

from django.db import models
from django.utils import timezone


class RejectedKeyword(models.Model):
    keyword = models.ForeignKey("catalog.Keyword", models.CASCADE, related_name="rejections", db_index=False)
    photo = models.ForeignKey("catalog.Photo", models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["keyword", "photo"], name="rejected_once")]


class Study(models.Model):
    """Something that a job works out."""

    title = models.TextField()
    created = models.DateTimeField(default=timezone.now)
    job = models.ForeignKey("pipeline.Job", models.SET_NULL, null=True, related_name="+")
    result = models.JSONField(null=True)

    class Meta:
        abstract = True


class StyleMap(Study):
    sets = models.JSONField()  # The fields of each `sets.PhotoSet`.

    def get_absolute_url(self) -> str:
        return f"/studies/styles/{self.pk}/"


class GazeStudy(Study):
    def get_absolute_url(self) -> str:
        return f"/studies/gaze/{self.pk}/"


class Viewing(models.Model):
    """One observer's look at one photo."""

    study = models.ForeignKey(GazeStudy, models.CASCADE, related_name="viewings", db_index=False)
    photo = models.ForeignKey("catalog.Photo", models.CASCADE, related_name="+")
    observer = models.TextField()
    group = models.TextField()
    rotation = models.SmallIntegerField()  # The photo's, when the fixations were imported.
    fixations = models.JSONField()  # [[x, y, duration], ...], in order.

    class Meta:
        indexes = [models.Index(fields=["study", "photo"], name="viewings_by_photo")]
