"""two_machines.py SOURCE FOLDER: tunes on a Ray cluster, and kills one of its two machines."""

import os
import signal
import socket
import sys
from pathlib import Path

# Nothing may leave the loopback interface. Even with its statistics off, Ray reports that they
# are, and asks for a cloud's metadata unless it finds the file of a cluster launcher.
home = Path(sys.argv[2]).resolve()
(home / "ray_bootstrap_config.yaml").write_text("provider: {type: local}\n")
os.environ.update(
    HOME=str(home),
    RAY_USAGE_STATS_ENABLED="0",
    RAY_USAGE_STATS_REPORT_URL="",
    RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER="0",
)

from ray.cluster_utils import Cluster  # noqa: E402
from tuner import Tuner, read_study  # noqa: E402

with socket.socket() as deaf:
    deaf.bind(("127.0.0.1", 0))
    with Tuner(1, f"--ray=127.0.0.1:{deaf.getsockname()[1]}") as refused:
        refused.wait_for("error: cannot join Ray at .*refused")

NODE = {"num_cpus": 1, "node_ip_address": "127.0.0.1", "object_store_memory": 80 << 20}
cluster = Cluster()
try:
    kept = cluster.add_node(**NODE, include_dashboard=False)
    doomed = cluster.add_node(**NODE)

    def get_pattern(node, outcome=r"[\d.]+ [um]s"):
        return rf"trial \d+ on {node.node_id[:8]}/0: {outcome}"

    with Tuner(1000, f"--ray={cluster.address}") as tuner:
        tuner.wait_for(get_pattern(kept))
        tuner.wait_for(get_pattern(doomed))
        cluster.remove_node(doomed, allow_graceful=False)
        tuner.wait_for(get_pattern(doomed, "(lost|crashed)"))
        tuner.wait_for(get_pattern(kept))
        tuner.process.send_signal(signal.SIGKILL)
    with Tuner(1, f"--ray={cluster.address}") as resumed:
        resumed.finish()
    assert len(tuner.get_timed()) >= 3 and tuner.get_timed() <= set(read_study())
finally:
    cluster.shutdown()
