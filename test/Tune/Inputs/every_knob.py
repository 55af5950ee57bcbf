"""every_knob.py SOURCE: turns each knob to one of its ends."""

import json
import subprocess
import sys

CASES = [
    ["row_sums", "--input=5x1031", "--input=5"],
    ["column_sums"],
    ["transposed"],
    ["product"],
    ["twins"],
]


def ask(process, settings):
    print(json.dumps({"settings": settings}), file=process.stdin, flush=True)
    return json.loads(process.stdout.readline())


for target, passed in (("cpu", "timed"), ("emulator", "checked")):
    for case in CASES:
        command = ["selvage", "trials", sys.argv[1], f"--target={target}", "--function", *case]
        pipe = subprocess.PIPE
        with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as process:
            problem = json.loads(process.stdout.readline())
            assert problem["knobs"] and problem["reference"], command
            for knob in problem["knobs"]:
                value = knob["values"][0 if knob["chosen"] else -1]
                answer = ask(process, {knob["name"]: value})
                assert answer["outcome"] == passed, (target, knob, answer)
                assert answer["schedule"] != problem["schedule"], (target, knob)
