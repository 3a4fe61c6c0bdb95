from webapp.scans.models.embeddings import KeptEmbedding
from webapp.scans.models.printing import PdfRequest
from webapp.scans.models.report import Pair, Result, Scan, ScanData

__all__ = ["KeptEmbedding", "Pair", "PdfRequest", "Result", "Scan", "ScanData"]
