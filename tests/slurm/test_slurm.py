"""The demo through a real Slurm with one node, on loopback. It needs Debian's slurmctld, slurmd and munge."""

import os
import shutil
import socket
import subprocess
import time

import pytest
from archive_study import run_archive
from project import ROOT, Project
from support import free_port

CONFIG = """
ClusterName=retold
SlurmctldHost={host}(127.0.0.1)
SlurmctldPort={ports[0]}
SlurmdPort={ports[1]}
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
AuthInfo=socket={folder}/munge.socket
StateSaveLocation={folder}
SlurmdSpoolDir={folder}/spool
SlurmctldPidFile={folder}/slurmctld.pid
SlurmdPidFile={folder}/slurmd.pid
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
SchedulerParameters=batch_sched_delay=0
SlurmdParameters=config_overrides
NodeName={host} NodeAddr=127.0.0.1 CPUs={cores} RealMemory=20000
PartitionName=all Nodes=ALL Default=YES
"""


@pytest.fixture
def cluster(tmp_path_factory, monkeypatch):
    """The path of its config."""
    if os.geteuid() or not shutil.which("slurmctld"):
        pytest.skip("it needs Slurm, and root")
    folder, host = tmp_path_factory.mktemp("slurm"), socket.gethostname().partition(".")[0]
    config, key = folder / "slurm.conf", folder / "munge.key"
    ports = free_port(), free_port()
    config.write_text(CONFIG.format(host=host, ports=ports, folder=folder, cores=os.cpu_count()))
    # Snakemake's plugin clears SLURM_CONF before it calls srun.
    (folder / "srun").write_text(f'#!/bin/sh\nSLURM_CONF="{config}" exec {shutil.which("srun")} "$@"\n')
    (folder / "srun").chmod(0o700)
    monkeypatch.setenv("PATH", str(folder), prepend=os.pathsep)
    subprocess.run(["mungekey", f"--keyfile={key}"], check=True)
    files = [f"--{name}-file={folder}/munge.{name}" for name in ("key", "pid", "seed")]
    commands = (
        ["munged", "-fF", f"--socket={folder}/munge.socket", *files],
        ["slurmctld", "-D"],
        ["slurmd", "-D"],
    )
    environment, daemons = os.environ | {"SLURM_CONF": str(config)}, []
    try:
        for command in commands:
            daemons.append(subprocess.Popen(command, env=environment))
            time.sleep(1)
        assert "idle" in subprocess.check_output(["sinfo"], env=environment, text=True)
        yield config
    finally:
        for daemon in reversed(daemons):
            daemon.terminate()
            daemon.wait()


def test_the_demo_gives_the_committed_metrics_and_logs_every_record(cluster, tmp_path):
    study = Project(tmp_path)
    study.run("retold", "reproduce", "--slurm", "--dir", ".", SLURM_CONF=cluster)
    [log] = (tmp_path / "results/demo/.snakemake/log").iterdir()
    assert log.read_text().count("has been submitted with SLURM jobid") > 20
    assert study.metrics() == Project(ROOT).metrics()
    records = (tmp_path / "results/demo/records").iterdir()
    assert sorted(run.data.tags["name"] for run in study.runs()) == sorted(path.stem for path in records)


def test_an_archive_is_indexed_and_searched_in_shards(cluster, project, tmp_path):
    printed = run_archive(project, tmp_path, "--profile", "profiles/slurm", SLURM_CONF=cluster)
    assert printed.count("has been submitted with SLURM jobid") == 6
