from typing import Any

from django.db import migrations


def fill(apps: Any, editor: Any) -> None:
    """Students who share an email or an LMS id were never paired with each other, so they are one person."""
    from scipy.cluster.hierarchy import DisjointSet  # slow to load, and every start loads every migration

    Person, Student = apps.get_model("courses", "Person"), apps.get_model("courses", "Student")
    students = Student.objects.in_bulk()
    same, first = DisjointSet(students), dict[str, int]()
    for pk, student in students.items():
        for key in filter(None, (student.email, student.lms_id)):
            same.merge(pk, first.setdefault(key, pk))
    groups = sorted(same.subsets(), key=min)
    for person, group in zip(Person.objects.bulk_create(Person() for _ in groups), groups, strict=True):
        for pk in group:
            students[pk].person_id = person.pk
    Student.objects.bulk_update(students.values(), ["person"], batch_size=200)


class Migration(migrations.Migration):
    dependencies = [("courses", "0006_person")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
