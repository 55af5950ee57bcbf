"""Prints a line for each access of the first kernel in a JSON report."""

import json
import sys

for access in json.load(sys.stdin)["kernels"][0]["accesses"]:
    warp = access["warp"]
    print(
        f"{access['scope']} {access['kind']} {access['buffer']}:",
        f"step {warp['addresses'][1] - warp['addresses'][0]},",
        f"sectors {warp['sectors']} of {warp['least_sectors']},",
        f"conflicts {warp['bank_conflicts']}",
    )
