"""The institution's archive: an index of all work and of imported libraries, which every check searches."""
