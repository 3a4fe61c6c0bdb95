"""Thin views: each fetches through `access`, and acts through a plain function that the API can call too."""
