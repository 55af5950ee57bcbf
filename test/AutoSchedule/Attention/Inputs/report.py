"""Holds the report of `selvage explain` on the standard input to a number of launches."""

import json
import sys

report = json.load(sys.stdin)
assert report["launches"] == int(sys.argv[1]), report["launches"]
assert report["kernels"]
for kernel in report["kernels"]:
    assert kernel["rule"] == "attention", kernel["rule"]
    assert not kernel.get("spill_store_bytes"), kernel["spill_store_bytes"]
