"""What the `selvage` program runs for `tune`."""

import sys

from selvage.tune.command import main

sys.exit(main(sys.argv[1:]))
