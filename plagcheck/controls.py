"""The characters that may not pass from a student's file to a name, a terminal, a spreadsheet or a PDF."""

import re

# Control characters, line separators, the marks that reverse what follows, lone surrogates and the byte order mark.
CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff]")
