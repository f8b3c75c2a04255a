# What happens around the jobs: before Snakemake plans them, when they start, and when they have ended.

from contextlib import suppress

from snakemake.settings.enums import Quietness

from retold.studies.workflow import notes
from retold.studies.workflow.headlines import headlines
from retold.studies.workflow.progress import show_briefly
from retold.studies.workflow.stages import make_folders

if workflow.is_main_process:
    make_folders(Path(workflow.basedir), STUDY_FOLDER)
    with suppress(Timeout), LOCK.acquire(blocking=False):  # the notes of a run that is alive are left to it
        notes.restore(STUDY_FOLDER)
    if set(workflow.output_settings.quiet or ()) == {Quietness.RULES} and not workflow.output_settings.dryrun:
        show_briefly()


onstart:
    lock_study()
    notes.discard(STUDY_FOLDER)


onsuccess:
    notes.save(STUDY_FOLDER)
    if {job.name for job in workflow.dag.targetjobs} & {"all", "track"}:
        print(headlines(STUDY_FOLDER, ROOT), flush=True)


onerror:
    repeat_errors()
    notes.save(STUDY_FOLDER)
