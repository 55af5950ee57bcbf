"""Reads the command line, and writes the schedule."""

import argparse
import math
import os
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path
from typing import NoReturn

from selvage.tune.job import Job
from selvage.tune.pool import Pool
from selvage.tune.worker import Runner, TuneError, Worker, refuse

#: These go to `selvage trials` as they are.
PASSED = {
    "function": "the function (default: the only public one)",
    "schedule": "a partial schedule, whose other stages are tuned (default: auto)",
    "arch": "the GPU's architecture (default: that of the one at hand)",
    "cpu": "the CPU (default: this one)",
    "misalign": "start every buffer so many scalars past a 256-byte boundary",
    "seed": "the seed of random inputs",
    "values": "make random inputs whole numbers in the range LOW..HIGH",
}
SWITCHES = {
    "fast-math": "allow approximate math functions and division",
    "check": "compare with the reference, however long it takes",
    "no-cache": "neither use nor keep compiled fusion groups",
}
MAX_SECONDS = 1e7


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise refuse(f"{message}; see 'selvage tune --help'")


def parse_seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not 0 < seconds <= MAX_SECONDS:
        raise argparse.ArgumentTypeError(f"'{text}' is no number above 0, up to {MAX_SECONDS:.0f}")
    return seconds


def make_parser() -> Parser:
    parser = Parser("selvage tune", description="Finds a faster schedule by timing candidates.")
    add = parser.add_argument
    add("file", type=Path, metavar="FILE")
    add("-o", dest="output", type=Path, required=True, metavar="OUT", help="for --schedule-file")
    add("--target", choices=("cpu", "cuda"), help="default: the GPU, or else the CPU")
    add("--seconds", type=parse_seconds, default=60, metavar="N", help="in all (default: 60)")
    add("--input", action="append", default=[], metavar="X", help="as for 'selvage run'")
    add("--study", type=Path, metavar="FILE", help="keeps the trials (default: OUT.study)")
    add("--trial-seconds", type=parse_seconds, metavar="N", help="after which a trial has hung")
    add("--ray", metavar="ADDRESS", help="run the trials on this Ray cluster")
    add("--worker-cpus", type=int, metavar="N", help="with --ray (default: a whole machine's)")
    add("--schedule-file", type=Path, metavar="FILE", help="take a partial schedule from here")
    for name, text in PASSED.items():
        add(f"--{name}", metavar="X", help=text)
    for name, text in SWITCHES.items():
        add(f"--{name}", action="store_true", help=text)
    return parser


def make_job(options: argparse.Namespace) -> Job:
    given = vars(options)
    if options.schedule is None and not options.schedule_file:
        options.schedule = "auto"
    flags: list[tuple[str, str | Path]] = [
        *((name, given[name]) for name in ("target", *PASSED) if given[name] is not None),
        *((name, "true") for name in SWITCHES if given[name.replace("-", "_")]),
        *(("input", Path(text) if text.endswith(".npy") else text) for text in options.input),
    ]
    if options.schedule_file:
        flags.append(("schedule-file", options.schedule_file))
    return Job(options.file, flags)


def check_options(options: argparse.Namespace, job: Job) -> None:
    """All that can be refused is refused before any time is spent."""
    if options.ray and not options.target:
        raise refuse("--ray needs a --target")
    if options.worker_cpus is not None and (not options.ray or options.worker_cpus < 1):
        raise refuse("--worker-cpus needs --ray, and a number from 1 on")
    for path in job.files:
        if not path.is_file():
            raise refuse(f"cannot read '{path}': it is no regular file")
    for path in (options.output, options.study):
        if str(path) == "-" or (path.exists() and not path.is_file()):
            raise refuse(f"cannot write '{path}': it must be a regular file")
        if not os.access(path.resolve().parent, os.W_OK):
            raise refuse(f"cannot write '{path}': its folder is missing, or not writable")
        if path.exists() and any(path.samefile(other) for other in job.files):
            raise refuse(f"'{path}' would overwrite the input")
    if options.output.resolve() == options.study.resolve():
        raise refuse(f"'{options.output}' is named for both the schedule and the study")


def connect(options: argparse.Namespace, job: Job) -> Callable[[], list[Runner]]:
    if not options.ray:
        runners: list[Runner] = [Worker(job.arguments)]
        return lambda: runners
    from selvage.tune.cluster import Cluster

    return Cluster(options.ray, job, options.target == "cuda", options.worker_cpus).get_runners


def write_whole(path: Path, text: str) -> None:
    target = path.resolve()
    with tempfile.TemporaryDirectory(dir=target.parent) as folder:
        Path(folder, "schedule").write_text(text, encoding="utf-8")
        Path(folder, "schedule").replace(target)


def tune(options: argparse.Namespace) -> None:
    began = time.monotonic()
    options.study = options.study or Path(f"{options.output}.study")
    job = make_job(options)
    check_options(options, job)
    # Optuna takes a second to import, which a refusal need not wait for.
    from selvage.tune.search import Search, say, spell, spell_seconds
    from selvage.tune.study import Study

    with closing(Pool(connect(options, job), say)) as pool:
        problem = pool.get_problem()
        if problem.warnings:
            say(problem.warnings)
        shapes = ", ".join(problem.shapes) or "no inputs"
        judge = "the reference" if problem.reference else "the rules' results"
        say(f"tuning {len(problem.knobs)} knobs on {problem.place} at {shapes}, checked by {judge}")
        say(f"trial 0: {spell_seconds(problem.seconds)}, the rules' own choice")
        study = Study(options.study, job.compute_digest(), problem)
        if study.resumed_trials:
            say(f"resuming after {study.resumed_trials} finished trials")
        search = Search(pool, study, options.seconds, began, options.trial_seconds)
        search.explore()
        result = search.decide()

    verdict = "the rules' own choice, which no candidate clearly beat"
    if result.settings:
        verdict = f"{result.speedup:.2f}x the speed of the rules, with {spell(result.settings)}"
    summary = f"the best of {result.trials} timed on {problem.place} at {shapes}: {verdict}"
    comment = " ".join(f"// From selvage tune, {summary}".splitlines())
    write_whole(options.output, f"{comment}\n{result.schedule}\n")
    print(f"wrote {options.output}, {summary}")


def main(arguments: Sequence[str]) -> int:
    try:
        tune(make_parser().parse_args(arguments))
        return 0
    except KeyboardInterrupt:
        error = TuneError("interrupted; run the command again to resume", 130)
    except ModuleNotFoundError as missing:
        package = str(missing.name).partition(".")[0]
        error = refuse(f"tuning needs {package}: run '{sys.executable} -m pip install {package}'")
    except OSError as failure:
        error = refuse(str(failure))
    except TuneError as raised:
        error = raised
    print(error.message, file=sys.stderr)
    return error.status
