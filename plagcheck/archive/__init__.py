"""Collections too large to compare as a class: a persistent index of phrases, and duplicate detection."""
