"""One router for each subject, with the shapes of what it takes and gives."""
