from django.db import models

from webapp.courses.models import Submission


class KeptEmbedding(models.Model):
    submission = models.ForeignKey(Submission, models.CASCADE, related_name="embeddings")
    model = models.CharField(max_length=40)
    fingerprint = models.CharField(max_length=32, help_text="Of the text that it was made from.")
    data = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["submission", "model"], name="one_embedding_each")]

    def __str__(self) -> str:
        return f"Embedding of submission {self.submission_id}"
