"""A finished check as CSV, JSON and PDF, and the highlight segments that pages and PDFs share."""
