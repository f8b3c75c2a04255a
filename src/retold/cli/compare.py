import argparse
from pathlib import Path

from retold.cli.common import Commands, show
from retold.errors import RetoldError


def add(commands: Commands) -> None:
    parser = commands.add_parser(
        "compare",
        help="test whether one model of a study beats another",
        description="A paired test between two models, on the items that both judged. Name each as "
        "DATASET.EXPERIMENT, as STUDY/DATASET.EXPERIMENT, by the id of its MLflow run, or by its file in a "
        "study's data/outcomes.",
    )
    parser.add_argument("first", metavar="FIRST", help="such as artificial.ripper_all")
    parser.add_argument("second", metavar="SECOND", help="such as artificial.tree_kernel")
    parser.add_argument("--study", default="demo", help="for names without one (default: %(default)s)")
    parser.add_argument(
        "--dir", type=Path, default=Path(), help="the folder that holds results/ and mlflow.db"
    )
    parser.add_argument("--json", action="store_true", help="print JSON in place of the table")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    import json
    from importlib.util import find_spec
    from tempfile import TemporaryDirectory

    if not all(map(find_spec, ("pandas", "pyarrow", "mlflow"))):
        raise RetoldError("comparing needs the `workflow` extra: install Retold again with `[workflow]`")
    from retold.outputs.comparison import compare, read_outcomes
    from retold.outputs.saved_scores import find_scores

    names = options.first, options.second
    with TemporaryDirectory() as downloads:
        tables = [
            read_outcomes(find_scores(name, options.study, options.dir, Path(downloads))) for name in names
        ]
    found = compare(*tables)
    fields = {
        key: value._asdict() if hasattr(value, "_asdict") else value for key, value in vars(found).items()
    }
    show(json.dumps(fields, indent=2) if options.json else found.as_text(names))
    return 0
