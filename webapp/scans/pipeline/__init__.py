"""From an accepted upload to a stored report: `stages` has the steps, and `state` moves a scan through them."""

from webapp.scans.pipeline.state import start_check

__all__ = ["start_check"]
