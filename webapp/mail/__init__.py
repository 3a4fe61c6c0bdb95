"""The outbox through which every email goes, and the emails themselves."""
