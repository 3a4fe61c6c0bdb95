"""From a file to its text, notices and facts. Importing this loads no parser."""

from plagcheck.reading.document import Document, FileFacts, ReadError, Status
from plagcheck.reading.evidence import EvidenceIndex, FileEvidence
from plagcheck.reading.isolation import read, read_many
from plagcheck.reading.limits import Limits

__all__ = [
    "Document",
    "EvidenceIndex",
    "FileEvidence",
    "FileFacts",
    "Limits",
    "ReadError",
    "Status",
    "read",
    "read_many",
]
