"""Runners on a Ray cluster: an actor for each machine, or for each GPU."""

import logging
import os
import re
import socket
import tempfile
from functools import partial
from pathlib import Path
from typing import Any

import ray
from ray.exceptions import RayError
from ray.util.scheduling_strategies import NodeAffinitySchedulingStrategy

from selvage.programs import NATIVE, PACKAGE, find_program
from selvage.tune.job import Job
from selvage.tune.worker import Answer, Problem, Runner, Settings, TuneError, Worker, refuse

#: What Ray may add to a trial, beyond which its worker counts as lost.
GRACE_SECONDS = 15


class Host:
    """The actor. A refusal is returned, since Ray would wrap what is raised."""

    def __init__(self, job: Job, contents: dict[Path, bytes]) -> None:
        self._folder = tempfile.TemporaryDirectory(prefix="selvage-")
        self._worker = Worker(job.unpack(contents, Path(self._folder.name)).arguments)

    def start(self) -> Problem | TuneError:
        try:
            return self._worker.start()
        except TuneError as error:
            return error

    def ask(self, settings: Settings, rounds: int, timeout: float) -> Answer:
        return self._worker.ask(settings, rounds, timeout)

    def close(self) -> None:
        self._worker.stop()
        self._folder.cleanup()


def get_reason(error: Exception) -> str:
    """Ray's messages are long, and end in the cause if they have a traceback."""
    lines = str(error).strip().splitlines() or [type(error).__name__]
    return lines[-1 if "Traceback" in str(error) or "File " in str(error) else 0].strip()


class RemoteWorker:
    def __init__(self, name: str, options: dict[str, Any], job: Job, contents: Any) -> None:
        self.name = name
        self._make = partial(ray.remote(Host).options(**options).remote, job, contents)
        self._actor: Any = None

    def start(self) -> Problem:
        self._actor = self._actor or self._make()
        try:
            problem: Problem | TuneError = ray.get(self._actor.start.remote())
        except RayError as error:
            self.stop()
            raise refuse(get_reason(error)) from error
        if isinstance(problem, TuneError):
            raise problem
        return problem

    def ask(self, settings: Settings, rounds: int, timeout: float) -> Answer:
        try:
            asked = self._actor.ask.remote(settings, rounds, timeout)
            answer: Answer = ray.get(asked, timeout=timeout + GRACE_SECONDS)
        except RayError as error:
            self.stop()
            return Answer("lost", get_reason(error))
        return answer

    def stop(self) -> None:
        actor, self._actor = self._actor, None
        if actor:
            ray.wait([actor.close.remote()], timeout=2)
            ray.kill(actor)


def get_remote_environment() -> dict[str, Any]:
    """A wheel is installed on each machine. A build has the same path on each."""
    if NATIVE.is_dir():
        return {}
    build = find_program("selvage").parents[1]
    return {"env_vars": {"PYTHONPATH": str(PACKAGE.parent), "SELVAGE_BUILD_DIR": str(build)}}


class Cluster:
    def __init__(self, address: str, job: Job, needs_gpu: bool, cpus: int | None) -> None:
        os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
        try:
            # Ray would try for minutes to reach a head that is not there.
            if head := re.fullmatch(r"([^/:]+):(\d+)", address):
                socket.create_connection((head[1], int(head[2])), GRACE_SECONDS).close()
            ray.init(
                address,
                runtime_env=get_remote_environment(),
                log_to_driver=False,
                logging_level=logging.ERROR,
            )
        except (OSError, RuntimeError, ValueError, RayError) as error:
            raise refuse(f"cannot join Ray at '{address}': {get_reason(error)}") from error
        self._job, self._needs_gpu, self._cpus = job, needs_gpu, cpus
        self._contents = ray.put({path: path.read_bytes() for path in job.files})
        self._runners: dict[str, Runner] = {}
        if not self.get_runners():
            wanted = "a GPU" if needs_gpu else f"{cpus or 1} or more CPUs"
            raise refuse(f"no machine of the cluster has {wanted}")

    def get_runners(self) -> list[Runner]:
        """Those of the machines that are alive now. Each holds its cores, for a fair timing."""
        alive = []
        for node in ray.nodes():
            cpus, gpus = (int(node["Resources"].get(kind, 0)) for kind in ("CPU", "GPU"))
            count = gpus if self._needs_gpu else cpus // (self._cpus or cpus or 1)
            for number in range(count if node["Alive"] else 0):
                name = f"{node['NodeID'][:8]}/{number}"
                options = {
                    "num_cpus": self._cpus or cpus // count,
                    "num_gpus": int(self._needs_gpu),
                    "scheduling_strategy": NodeAffinitySchedulingStrategy(node["NodeID"], False),
                }
                if name not in self._runners:
                    self._runners[name] = RemoteWorker(name, options, self._job, self._contents)
                alive.append(self._runners[name])
        return alive
