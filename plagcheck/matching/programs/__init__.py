"""Comparing source code. docs/code.md has the method in words."""
