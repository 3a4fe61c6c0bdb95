"""The moments that a file records of its own making."""

import re
from datetime import datetime

EARLIEST = 1990  # programs that know no date write 1601, 1970 or 1980

_PDF = re.compile(r"D:(\d{8})(\d{6})(Z|[+-]\d\d'?\d\d)?")
_RTF = re.compile(r"\\yr(\d{4})\\mo(\d\d?)\\dy(\d\d?)(?:\\hr(\d\d?))?(?:\\min(\d\d?))?")


def moment(written: str) -> str:
    """In ISO 8601, from that or from a PDF's or an RTF file's own form. Empty if it is no real date."""
    written = written.strip()[:100]
    try:
        if rtf := _RTF.match(written):
            year, month, day, hour, minute = map(int, rtf.groups("0"))
            found = datetime(year, month, day, hour, minute)
        elif pdf := _PDF.match(written):
            found = datetime.fromisoformat("{}T{}{}".format(*pdf.groups("")).replace("'", ""))
        else:
            found = datetime.fromisoformat(written)
    except ValueError:
        return ""
    return found.isoformat(timespec="seconds") if EARLIEST <= found.year < datetime.max.year else ""
