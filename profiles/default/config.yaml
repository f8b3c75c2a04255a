# Snakemake reads this on every call, and it wins over any other profile.
__use_yte__: true
__definitions__: [import psutil]
cores: all
# Jobs run side by side only as far as they fit in memory.
resources:
  mem_mb: ?psutil.virtual_memory().total // 10**6
  gpu: 1
# On a cluster these limit each job, not all jobs together.
set-resource-scopes:
  gpu: local
# A killed run resumes with the same command. The Snakefile holds a lock that dies with its process.
rerun-incomplete: true
nolock: true
# Compare contents when times differ, whatever the size, as `dvc pull` gives every file a new time.
max-checksum-file-size: 1000000000000
# Without `input`: the paths of cached tools differ between machines. Settings name each job's inputs.
rerun-triggers: [mtime, params, code]
scheduler: greedy
