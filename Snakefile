# Retold's studies, from corpus to report. Choose one with `--config study=NAME`; `demo` is the default.


include: "rules/common.smk"


# Each study has its own files and its own record of what is up to date.
workdir: STUDY_FOLDER


include: "rules/tools.smk"
include: "rules/corpora.smk"
include: "rules/language_models.smk"
include: "rules/features.smk"
include: "rules/experiments.smk"
include: "rules/best.smk"
include: "rules/neighbours.smk"
include: "rules/alignment.smk"
include: "rules/scan.smk"
include: "rules/direction.smk"
include: "rules/check.smk"
include: "rules/meaning.smk"
include: "rules/meaning_pairs.smk"
include: "rules/archive.smk"
include: "rules/report.smk"
include: "rules/stages.smk"
include: "rules/hooks.smk"


rule all:
    default_target: True
    input:
        study_results(),
        logged_marker(),


rule results:
    """The study without MLflow."""
    input:
        study_results(),
