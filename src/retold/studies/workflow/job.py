"""Runs one job of the workflow: `python -m retold.studies.workflow.job STEP FILES`, both in JSON.

STEP names a step and gives its settings. The module's `run` is called with the settings, files
and threads that its signature names. If it returns a record, that is completed and written. The last line
of a finished job's log says what it cost.
"""

import inspect
import json
import logging
import resource
import sys
import time
import traceback
from importlib import import_module
from pathlib import Path
from typing import Any

from pydantic import validate_call

from retold.errors import RetoldError
from retold.studies.evaluation.record import file_hash
from retold.studies.workflow import step_module
from retold.studies.workflow.provenance import provenance
from retold.studies.workflow.repeats import keep_if_repeated


def _run(step: dict[str, Any], files: dict[str, Any]) -> None:
    run = import_module(step_module(step["name"])).run
    offered = step["settings"] | files["input"] | files["output"] | {"threads": files["threads"]}
    wanted = inspect.signature(run).parameters
    study, own_code = Path.cwd(), [Path(path).resolve() for path in files["data"] if path.endswith(".py")]
    origin, started = provenance(study.parents[1], own_code), time.time()
    record = validate_call(run)(**{name: value for name, value in offered.items() if name in wanted})
    if record is not None:
        record.started = round(started, 3)
        record.seconds["total"] = round(time.time() - started, 3)
        record.parameters, record.code, record.commit = step["settings"], step["code"], origin.commit
        record.uncommitted, record.diff = list(origin.uncommitted), origin.save_diff(study)
        record.data = {path: file_hash(Path(path)) for path in files["data"]}
        written = [Path(path) for path in files["output"].values() if isinstance(path, str)]
        record.outputs = {
            str(path): file_hash(path) for path in written if path.is_relative_to("data") and path.is_file()
        }
        record.write(Path(files["output"]["record"]))
        keep_if_repeated(Path(files["output"]["record"]))


def _cost(step: str, seconds: float) -> str:
    """Memory is that of this process and of the largest that it started, which Linux counts in kilobytes."""
    used = [resource.getrusage(whose) for whose in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)]
    cpu = sum(each.ru_utime + each.ru_stime for each in used)
    megabytes = sum(each.ru_maxrss for each in used) >> (20 if sys.platform == "darwin" else 10)
    return json.dumps({"step": step, "seconds": round(seconds, 1), "cpu": round(cpu, 1), "mb": megabytes})


def main() -> int:
    """Standard output is the job's log. Warnings go to the terminal too."""
    handlers = [logging.StreamHandler(sys.stdout), logging.StreamHandler(sys.stderr)]
    for handler in handlers:
        logging.getLogger("retold").addHandler(handler)
    (step, files), started = map(json.loads, sys.argv[1:]), time.time()
    try:
        _run(step, files)
    except RetoldError as error:
        print(f"error: {error}")
    except Exception as error:
        traceback.print_exc(file=sys.stdout)
        print(f"error: {type(error).__name__}: {error}")
    else:
        print(f"cost: {_cost(step['name'], time.time() - started)}")
        return 0
    return 1


if __name__ == "__main__":
    sys.exit(main())
