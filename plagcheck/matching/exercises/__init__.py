"""Judges tests, worksheets and lab reports: answers, measurements and pictures, together with their prose."""
