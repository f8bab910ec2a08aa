"""Stored analysis."""

from django.db import models


class StepResult(models.Model):
    photo = models.ForeignKey("catalog.Photo", models.CASCADE, related_name="results", db_index=False)
    step = models.CharField(max_length=30)
    stamp = models.CharField(max_length=20)  # `Step.stamp` when it ran; empty once its input has changed.
    lacked = models.CharField(max_length=100, blank=True)  # Models that it ran without, comma-separated.
    corrected = models.BooleanField(default=False)  # A user's answer, which analysis never replaces.
    data = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["photo", "step"], name="one_result_a_step")]
