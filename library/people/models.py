"""All that identity analysis knows. It can be erased without losing a name."""

from django.db import models


class FacePrint(models.Model):
    face = models.OneToOneField("catalog.Face", models.CASCADE, primary_key=True, related_name="print")
    clear = models.BooleanField()  # Large and frontal enough to be grouped.
    coordinates = models.BinaryField(null=True)  # float16, in the `FaceSpace`; null until it has been sorted.


class FaceFeatures(models.Model):
    """What the describer made of a face. They are large and seldom read, so they have a table of their own."""

    print = models.OneToOneField(FacePrint, models.CASCADE, primary_key=True, related_name="features")
    data = models.BinaryField()  # float16


class FaceSpace(models.Model):
    """One row, while identity analysis is on. Every print is by its describer."""

    describer = models.CharField(max_length=20)
    due = models.IntegerField(default=0)  # Photos described since the faces were last sorted.
    attempts = models.SmallIntegerField(default=0)
    problem = models.TextField(blank=True)
    learned_from = models.IntegerField(default=0)  # How many faces the library had then.
    # An `analysis.subspace.Subspace` in float32; null for a describer that needs none.
    variances = models.BinaryField(null=True)
    mean = models.BinaryField(null=True)
    axes = models.BinaryField(null=True)
