"""Shortens Snakemake's output to a line for each job, with any warnings and errors."""

import logging
import sys

from snakemake.common import NOTHING_TO_BE_DONE_MSG
from snakemake.logging import logger
from snakemake_interface_logger_plugins.common import LogEvent


class _Progress(logging.Handler):
    _started = _total = 0

    def emit(self, record: logging.LogRecord) -> None:
        job = vars(record)
        match job.get("event"):
            case LogEvent.RUN_INFO:
                self._total = job["stats"]["total"]
            case LogEvent.JOB_INFO:
                self._started += 1
                print(
                    f"[{self._started}/{self._total}]",
                    job["rule_name"],
                    *job["wildcards"].values(),
                    file=sys.stderr,
                )
            case LogEvent.JOB_ERROR:
                print(f"{job['rule_name']} failed. Its log is", *job["log"], file=sys.stderr)
            case _ if "CalledProcessError" in record.getMessage():
                pass  # it repeats the failed job's command, which can be pages long
            case _ if record.levelno >= logging.WARNING or record.msg == NOTHING_TO_BE_DONE_MSG:
                print(record.getMessage(), file=sys.stderr)


def show_briefly() -> None:
    """Snakemake's log file and logger plugins are left as they are."""
    for handler in [each for each in logger.handlers if each.name == "DefaultStreamHandler"]:
        logger.removeHandler(handler)
    logger.addHandler(_Progress())
