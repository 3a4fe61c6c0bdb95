"""The answers of a table's row become sections, in place of the character that parted them within the text.

The text keeps its length, so every stored offset holds. Hashes of the text are renewed where they fitted it.
"""

import hashlib
from typing import Any

from django.db import migrations

BREAK, BLANKS = "\n\x1e\n", "\n\n\n"
DIGEST_AT = 16  # in an embedding, after the model's id


def fingerprint(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:32]


def digest(text: str) -> bytes:
    return hashlib.blake2b(text.encode(errors="surrogatepass"), digest_size=16).digest()


def sections_of(document: Any) -> list[dict[str, Any]]:
    table = document.table
    questions = dict(enumerate((table.headers[column] for column in table.columns["answers"]), 1)) if table else {}
    sections, start = [], 0
    for number, answer in enumerate(document.text.split(BREAK), 1):
        if answer:
            place = {"start": start, "end": start + len(answer)}
            sections.append(place | {"kind": "prose", "name": questions.get(number, ""), "question": number})
        start += len(answer) + len(BREAK)
    return sections


def to_sections(apps: Any, schema_editor: Any) -> None:
    documents = apps.get_model("courses", "Document").objects
    results, embeddings = (apps.get_model("scans", name).objects for name in ("Result", "KeptEmbedding"))
    for submission in set(documents.filter(text__contains=BREAK).values_list("submission", flat=True)):
        own = list(documents.filter(submission=submission).select_related("table").order_by("pk"))
        old = _joined(own)
        for document in own:
            if BREAK in document.text:
                document.sections, document.text = sections_of(document), document.text.replace(BREAK, BLANKS)
                document.save(update_fields=["text", "sections"])
        new = _joined(own)
        fitting = {"submission": submission, "fingerprint": fingerprint(old)}
        results.filter(**fitting).update(fingerprint=fingerprint(new))
        for embedding in embeddings.filter(**fitting):
            data = bytearray(embedding.data)
            data[DIGEST_AT : DIGEST_AT + 16] = digest(new)
            embedding.fingerprint, embedding.data = fingerprint(new), bytes(data)
            embedding.save()


def _joined(documents: list[Any]) -> str:
    return "\n\n".join(document.text for document in documents if document.included and document.text)


class Migration(migrations.Migration):
    dependencies = [("courses", "0003_messages"), ("scans", "0005_error_codes")]

    operations = [migrations.RunPython(to_sections)]
