"""The outbox through which every email goes. Each email's words live with the app whose news it is."""
