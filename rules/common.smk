# The config, and helpers for the rules. Paths in rules start from results/<study>/.

import hashlib
import json
import os
import re
import sys
import time
from functools import cache
from pathlib import Path

from filelock import FileLock, Timeout
from snakemake.exceptions import WorkflowError

# Jobs run the code beside this Snakefile, so a copy made by `dvc exp run` uses its own.
# A wheel's Snakefile has none beside it, and uses the installed package.
SOURCE = str(Path(workflow.basedir) / "src")
sys.path.insert(0, SOURCE)
os.environ.update(
    PYTHONPATH=SOURCE,
    PATH=os.pathsep.join([str(Path(sys.executable).parent), os.getenv("PATH", "")]),
    PYTHONHASHSEED="0",
    PYTHONUTF8="1",
    HF_HUB_DISABLE_TELEMETRY="1",
    RETOLD_REQUIREMENTS=str(Path(workflow.basedir) / "requirements.lock"),
)
for variable in ("RETOLD_MIRROR", "RETOLD_CACHE"):
    if os.getenv(variable):
        os.environ.update({variable: os.path.abspath(os.getenv(variable))})

from retold.studies import tools
from retold.studies.corpora.archives import mirrored
from retold.files.pairs import text_files
from retold.errors import RetoldError
from retold.studies.workflow.config import TOOL_FILES
from retold.studies.workflow.config import experiments
from retold.studies.workflow.config import load_config
from retold.studies.workflow.config import locate
from retold.studies.workflow.config import predictions_file
from retold.studies.workflow.config import used_corpora
from retold.studies.workflow.plans import aligners
from retold.studies.detectors.sources import contents_hash
from retold.studies.tracking.location import Location
from retold.studies.workflow.fingerprint import code_hash

# A cluster's job reads this file again, and may start in the study's folder.
ROOT = Path.cwd() if workflow.is_main_process else Path(os.getenv("RETOLD_ROOT", Path.cwd()))
os.environ.update(RETOLD_ROOT=str(ROOT))
try:
    config = load_config(ROOT, config)
except RetoldError as error:
    sys.exit(f"error: {error}")

STUDY_FOLDER = ROOT / "results" / config["study"]
STARTED = time.time()
LOCK = FileLock(STUDY_FOLDER / ".snakemake" / "study.lock", thread_local=False)
STEP = "python -m retold.studies.workflow.job {params.step:q} {params.files:q} > {log:q}"
ORDERS = [3, 5]
ANNOTATOR = config["annotation"]["annotator"]
# The rule file of each task beyond the first paper adds the names of its records, for the report and MLflow.
TASK_RECORDS = []
SHIPPED = {
    "alignment": "retold/alignment/model.npz",
    "direction": "retold/precedence/model.npz",
    "scan": "retold/scanning/model.npz",
    "check": "retold/search/model.npz",
    "meaning": "retold/meaning/model.npz",
    "meaning.pairs": "retold/meaning/pair/model.npz",
}
CACHED_TOOLS = {
    "kenlm": tools.KENLM,
    "spacy": tools.SPACY_MODEL,
    "stanza": tools.STANZA_MODELS,
}


def step(name, settings=None, /, **fixed):
    """The parameter whose change reruns a job: its step's code and settings. `settings` takes the wildcards."""

    def describe(wildcards):
        given = fixed | (settings(wildcards) if settings else {})
        return json.dumps({"name": name, "code": code_hash(name), "settings": given})

    return describe


def files(wildcards, input, output, threads):
    """A job's named files for its step. Tools, the only absolute paths, are not data."""
    named = {name: paths for name, paths in input.items() if paths and name != "watched"}
    data = [path for path in flatten(named.values()) if not os.path.isabs(path)]
    return json.dumps({"input": named, "output": dict(output.items()), "data": data, "threads": threads})


def half_the_cores(wildcards):
    return max(1, workflow.cores // 2)


def tool(name):
    """A file in the tool's folder, which is the user's own if the config names one."""
    if folder := config["tools"][name]:
        return ancient(str(locate(ROOT, folder) / TOOL_FILES[name][0]))
    return ancient(str(tools.marker(CACHED_TOOLS[name]))) if name in CACHED_TOOLS else []


def own(path):
    """A path from the config as rules see it: relative, so that it is the same in every clone."""
    return os.path.relpath(locate(ROOT, path), STUDY_FOLDER) if path else []


def corpus_file(name):
    return f"data/corpora/{name}.parquet"


def is_available(name):
    """A corpus with no download is optional."""
    corpus = config["corpora"][name]
    stored = (STUDY_FOLDER / corpus_file(name)).exists()
    return "url" in corpus or corpus["format"] == "generated" or stored or mirrored(corpus)


DATASETS = [
    name
    for name, dataset in config["datasets"].items()
    if "pairs" in dataset or is_available(dataset["corpus"])
]
PLANS = {dataset: experiments(config, dataset) for dataset in DATASETS}


def one_of(names):
    return "|".join(map(re.escape, sorted(set(names)))) or "(?!)"


def experiments_of(*learners, among=None):
    """`among` is `experiments` or `controls`, for only those."""
    return one_of(
        name
        for plans in PLANS.values()
        for name, plan in plans.items()
        if plan["learner"] in learners and (not among or name.partition("@")[0] in config[among])
    )


def plan(wildcards):
    return {"experiment": PLANS[wildcards.dataset][wildcards.experiment]}


def experiment_features(wildcards):
    text = plan(wildcards)["experiment"].get("language_model", "clean")
    return f"data/features/{wildcards.dataset}.{text}.parquet"


def own_detector(plan, dataset):
    """The settings of a researcher's detector. They change with the contents of its code and files."""
    predictions = predictions_file(plan, dataset)
    paths = [*plan.get("code", []), *plan.get("files", []), *filter(None, [predictions])]
    contents = contents_hash(locate(ROOT, path) for path in paths)
    return {
        "experiment": plan,
        "root": own("."),
        "predictions": own(predictions) or None,
        "contents": contents,
    }


def own_code(plan):
    return [own(path) for path in plan.get("code", [])]


def for_each_experiment(pattern):
    return [
        pattern.format(dataset=dataset, experiment=name) for dataset, plans in PLANS.items() for name in plans
    ]


def dataset_source(wildcards):
    dataset = config["datasets"][wildcards.dataset]
    return own(dataset.get("pairs")) or corpus_file(dataset["corpus"])


def shards(pattern):
    return expand(pattern, shard=range(config["annotation"]["shards"]), allow_missing=True)


def annotation_step(entities):
    settings = config["annotation"] | {"own_models": config["tools"][ANNOTATOR], "entities": entities}
    return step("rewriting.annotate", lambda wildcards: {"shard": int(wildcards.shard)}, **settings)


def own_text():
    folder = config["language_model"]["folder"]
    return [own(path) for path in text_files(locate(ROOT, folder))] if folder else []


def digest(value):
    return hashlib.sha256(repr(value).encode()).hexdigest()[:16]


def language_model_texts(dataset):
    return sorted({"clean"} | {plan.get("language_model", "clean") for plan in PLANS[dataset].values()})


def study_records():
    names = ["language_model"] if DATASETS else []
    for dataset in DATASETS:
        names += [dataset, f"{dataset}.statistics"]
        for text in language_model_texts(dataset):
            names += [f"language_model.{text}.{order}gram" for order in ORDERS]
            names.append(f"{dataset}.features.{text}")
    names += for_each_experiment("{dataset}.{experiment}") + TASK_RECORDS
    return [f"records/{name}.json" for name in dict.fromkeys(names)]


def study_results():
    """The outcomes are asked for too, or a clone with committed results but no data would count as done."""
    return ["records/study.json", *for_each_experiment("data/outcomes/{dataset}.{experiment}.parquet")]


def logged_marker():
    """One for each MLflow store. It goes if the store has lost the study, or has moved."""
    marker = f"logs/logged/{digest(os.getenv('MLFLOW_TRACKING_URI'))}"
    if Location.of(ROOT).lacks(config["study"]):
        (STUDY_FOLDER / marker).unlink(missing_ok=True)
    return marker


def lock_study():
    try:
        LOCK.acquire(blocking=False)
    except Timeout:
        sys.exit(f"error: another run is working in {STUDY_FOLDER}")


def repeat_errors():
    """End on the cause, which Snakemake's own account of the failed job would bury."""
    for path in sorted(Path("logs").rglob("*.log")):
        if path.stat().st_mtime >= STARTED:
            _, found, message = f"\n{path.read_text(errors='replace')}".rpartition("\nerror: ")
            if found:
                print(f"\nerror: {message}", end="", file=sys.stderr)


def reported_config():
    """The config without what is particular to a machine, or to corpora that the study does not use."""
    corpora = {name: config["corpora"][name] for name in used_corpora(config)}
    return {key: value for key, value in config.items() if key != "tools"} | {"corpora": corpora}


def segments_and_features(dataset):
    return [f"data/datasets/{dataset}.parquet", f"data/features/{dataset}.clean.parquet"]


def aligner_background(wildcards):
    """What Retold's own aligner learns from, but for the set itself."""
    if "detector" not in ALIGNERS[wildcards.aligner].plan:
        return []
    folded = [ALIGNER_SETS[name] for name in ALIGNER_CORPORA["out_of_fold"] if name in ALIGNER_SETS]
    names = ALIGNER_CORPORA["training"] + folded * (wildcards.pairs in ALIGNER_CORPORA["test"])
    return [corpus_file(name) for name in names]


def aligner_settings(wildcards):
    folds = None if wildcards.pairs in ALIGNER_CORPORA["test"] else config["alignment"]["folds"]
    settings = own_detector(ALIGNERS[wildcards.aligner].plan, wildcards.pairs)
    return settings | {"name": ALIGNER_SETS[wildcards.pairs], "folds": folds}


@cache
def archive_lists(kind):
    """Brought up to date once in a run, by the process that plans it, and only if a job needs them."""
    from retold.studies.archive.shards import list_checks, list_sources

    lists = [f"archive/lists/{kind}.{shard}.json" for shard in ARCHIVE_SHARDS]
    if workflow.is_main_process:
        paths = [STUDY_FOLDER / each for each in lists]
        try:
            (STUDY_FOLDER / "archive").mkdir(0o700, exist_ok=True)
            if kind == "sources":
                list_sources(ARCHIVE_SOURCES, paths)
            else:
                list_checks(locate(ROOT, ARCHIVE["documents"]), ARCHIVE["batch"], paths)
        except RetoldError as error:
            sys.exit(f"error: `archive`: {error}")
    return lists
