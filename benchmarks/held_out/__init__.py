"""Fit the constants that keep honest students unflagged, and score them on what was left out of the fit."""
