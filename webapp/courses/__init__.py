"""Courses, their assignments, and who handed in what."""
