"""A course, its teachers and its students."""

from collections.abc import Iterable
from typing import Any

from django.conf import settings as site
from django.db import models
from django.urls import reverse

from plagcheck.intake import results as found

NAME_LENGTH = 200


class Course(models.Model):
    name = models.CharField(max_length=NAME_LENGTH)
    teachers = models.ManyToManyField(site.AUTH_USER_MODEL, through="Membership", related_name="courses")
    names_in_emails = models.BooleanField(default=False, help_text="Report emails name students and attach the PDF.")
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("courses:course", args=[self.pk])


class Membership(models.Model):
    course = models.ForeignKey(Course, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(site.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["course", "user"], name="one_membership_each")]

    def __str__(self) -> str:
        return f"Membership {self.pk}"


class Person(models.Model):
    """One human across courses and years. All that is known of them is in their `students`, and goes with those."""

    def __str__(self) -> str:
        return f"Person {self.pk}"


class Student(models.Model):
    """One person in one course, which links their submissions across its assignments."""

    person = models.ForeignKey(Person, models.CASCADE, related_name="students")
    course = models.ForeignKey(Course, models.CASCADE, related_name="students")
    name = models.CharField(max_length=NAME_LENGTH)
    email = models.CharField(max_length=254, blank=True)
    lms_id = models.CharField(max_length=NAME_LENGTH, blank=True)
    other_ids = models.JSONField(default=list, blank=True, help_text="Further addresses, and ids in other systems.")

    def __str__(self) -> str:
        return self.name

    def save(self, **options: Any) -> None:
        if self.person_id is None:
            self.person = Person.objects.create()
        super().save(**options)

    @property
    def as_found(self) -> found.Person:
        return found.Person(self.name, self.email, self.lms_id, tuple(self.other_ids))

    def learn(self, ids: Iterable[str]) -> bool:
        """Take in ids, without saving. Returns whether any was new."""
        new = [key for key in ids if key not in self.as_found.ids and len(key) <= NAME_LENGTH]
        for key in new:
            field = "lms_id" if ":" in key else "email"
            if getattr(self, field):
                self.other_ids.append(key)
            else:
                setattr(self, field, key)
        return bool(new)
