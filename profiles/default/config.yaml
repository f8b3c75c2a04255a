# Snakemake reads this on every call, under any other profile.
cores: all
# A killed run resumes with the same command. The Snakefile holds a lock that dies with its process.
rerun-incomplete: true
nolock: true
# Compare contents when times differ, whatever the size, as `dvc pull` gives every file a new time.
max-checksum-file-size: 1000000000000
# Without `input`: the paths of cached tools differ between machines. Settings name each job's inputs.
rerun-triggers: [mtime, params, code]
scheduler: greedy
