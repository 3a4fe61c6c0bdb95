from webapp.scans.models.report import Pair, Result, Scan, ScanData
from webapp.scans.models.work import Heartbeat, Job, KeptEmbedding

__all__ = ["Heartbeat", "Job", "KeptEmbedding", "Pair", "Result", "Scan", "ScanData"]
