"""Source code as a kind of section: its tokens, and fingerprints that outlast a disguise."""
