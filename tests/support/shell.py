"""The other end of `Site.python`: a line of JSON in, a line of JSON out."""

import io
import json
import sys
import traceback
from contextlib import redirect_stdout

import django
from django.db import close_old_connections

if __name__ == "__main__":
    django.setup()
    names = {}
    for line in sys.stdin:
        output, error = io.StringIO(), ""
        try:
            close_old_connections()
            with redirect_stdout(output):
                exec(json.loads(line), names)
        except Exception:
            error = traceback.format_exc()
        print(json.dumps([output.getvalue(), error]), flush=True)
