from webapp.scans.models.embeddings import KeptEmbedding
from webapp.scans.models.report import Pair, Result, Scan, ScanData

__all__ = ["KeptEmbedding", "Pair", "Result", "Scan", "ScanData"]
