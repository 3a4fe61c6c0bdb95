"""From words to ranked pairs and their evidence."""
