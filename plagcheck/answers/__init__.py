"""Tests, worksheets and lab reports: answers question by question, runs of measurements, and pictures."""
