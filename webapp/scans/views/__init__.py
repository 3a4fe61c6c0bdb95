"""The pages of a check: progress, report, pair, submission, search and settings."""
