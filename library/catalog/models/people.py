"""Faces and the people they belong to."""

from django.db import models


class Person(models.Model):
    name = models.TextField(blank=True)


class Face(models.Model):
    photo = models.ForeignKey("catalog.Photo", models.CASCADE, related_name="faces")
    x = models.FloatField()
    y = models.FloatField()
    w = models.FloatField()
    h = models.FloatField()
    person = models.ForeignKey(Person, models.SET_NULL, null=True, related_name="faces")  # Only ever a user's word.
