"""Faces and the people they belong to."""

from typing import ClassVar

from django.db import models

from analysis.geometry import Box
from library.catalog.models.photos import Photo


class Person(models.Model):
    name = models.TextField(blank=True)
    hidden = models.BooleanField(default=False)

    def get_absolute_url(self) -> str:
        return f"/people/{self.pk}/"


class Faces(models.QuerySet["Face"]):
    def present(self) -> "Faces":
        """All but those in the trash."""
        return self.exclude(photo__in=Photo.objects.filter(trashed__isnull=False))

    def unnamed(self) -> "Faces":
        return self.filter(person=None, hidden=False)

    def untouched(self) -> "Faces":
        """Those that no user has said anything about."""
        return self.unnamed().filter(apart=False, rejected=None)


class Face(models.Model):
    photo = models.ForeignKey("catalog.Photo", models.CASCADE, related_name="faces")
    x = models.FloatField()
    y = models.FloatField()
    w = models.FloatField()
    h = models.FloatField()

    # Only ever a user's word
    person = models.ForeignKey(Person, models.SET_NULL, null=True, related_name="faces", db_index=False)
    rejected = models.ManyToManyField(Person, related_name="+")  # Who it is not.
    hidden = models.BooleanField(default=False)  # A stranger, or no face at all.
    apart = models.BooleanField(default=False)  # Taken out of a group, so never grouped again.

    # Guesses, which only an unnamed face has
    group = models.IntegerField(null=True)  # The lowest face id in its group.
    suggested = models.ForeignKey(Person, models.SET_NULL, null=True, related_name="suggestions", db_index=False)
    likeness = models.SmallIntegerField(default=0)  # To the suggested person: a cosine, in hundredths.

    objects: ClassVar[Faces] = Faces.as_manager()  # type: ignore[assignment]

    class Meta:
        indexes = [
            models.Index(fields=["person", "hidden", "photo"], name="faces_by_person"),
            models.Index(fields=["group", "photo"], name="faces_by_group"),
            models.Index(fields=["suggested", "likeness", "photo"], name="faces_by_suggestion"),
        ]

    @property
    def box(self) -> Box:
        return Box(self.x, self.y, self.w, self.h)

    @property
    def picture_key(self) -> str:
        """Changes whenever its picture does."""
        return "-".join([self.photo.picture_key, *(f"{1000 * side:.0f}" for side in vars(self.box).values())])

    @property
    def picture_url(self) -> str:
        return f"/people/faces/{self.pk}.jpg?v={self.picture_key}"
