"""The report and the case file. Python decides what they say, and the Typst files how they look."""
