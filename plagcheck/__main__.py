import sys

from plagcheck.cli import main

sys.exit(main())
