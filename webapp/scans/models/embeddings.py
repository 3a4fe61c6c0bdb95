from django.db import models

from webapp.courses.models import Submission


class KeptEmbedding(models.Model):
    submission = models.OneToOneField(Submission, models.CASCADE, primary_key=True, related_name="embedding")
    model = models.CharField(max_length=40)
    fingerprint = models.CharField(max_length=32, help_text="Of the text that it was made from.")
    data = models.BinaryField()

    def __str__(self) -> str:
        return f"Embedding of submission {self.submission_id}"
