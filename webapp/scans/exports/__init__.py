"""A check's report and a pair's case file as files: for downloads, emails and the API."""

from webapp.scans.exports.files import FORMATS, Export, NoReport, current_report, export_case_file, export_scan

__all__ = ["FORMATS", "Export", "NoReport", "current_report", "export_case_file", "export_scan"]
