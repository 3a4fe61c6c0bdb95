"""Deletion, erasure, retention, and the export of a student's data."""
