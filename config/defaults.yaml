# What every study starts from. A study's own file overlays this one, key by key, and schema.yaml checks
# the result. Paths start from the top of the checkout.

seed: 2012       # deals the folds and seeds the learners; a list runs each experiment with each
data_seed: 2012  # draws generated cases, samples and the language models' text
folds: 4
# Two texts share content if they have a run of this many words in common.
shared_run: 12

# Each is {corpus, kinds, sample}, or your own {pairs: FILE, columns, sample} in CSV or JSON Lines.
datasets: {}

language_model:
  corpora: []        # their English source documents
  folder: null       # and every .txt file below this folder
  segments: 1700000  # exactly this many sentences, after exclusions; null for all
  memory_mb: 3000    # for KenLM's sorting, in each job

annotation:
  annotator: spacy   # or stanza
  shards: 8          # jobs for each dataset
  gpu: false         # true runs Stanza on a GPU, which each of its jobs then asks for

# Files of words, in place of the package's lists.
word_lists:
  function_words: null
  stopwords: null

# Folders of tools that you already have. The workflow gets any other into its cache.
tools:
  kenlm: null        # holds lmplz and build_binary
  spacy: null        # an English model: holds config.cfg
  stanza: null       # Stanza's model folder: holds resources.json
  seven_zip: null    # holds 7zz

# The learners' settings. A list in place of a value sweeps it.
ripper:
  optimisations: 2
  prune_share: 0.3333
  description_length_surplus: 64
  quantiles: 15      # candidate thresholds for each feature, besides those of MDL discretisation
  target: rewritten  # the class that rules describe; all else is the other

svm_rank:
  c: 1.0             # cost for each pair
  standardise: true
  paired: true       # false ranks each original against the rewrite of some other

tree_kernel:
  lambda: 0.4
  mu: 0.4
  label: relation    # of each node: relation, tag or word
  pairing: position  # sentence i with sentence i, or all
  c: null            # 1 over the mean of K(x, x)

# The rows of Table 2. `features` takes all, families and single features such as F2. `top` selects
# among them by information gain. `settings` changes the learner's settings for one experiment.
# For your own detector, give a `task` and a `detector` or `predictions`: see docs/studies/extending.md.
experiments:
  ripper_all: {learner: ripper, features: [all]}
  ripper_preselected: {learner: ripper, features: [all], top: 12}
  ripper_simplification: {learner: ripper, features: [simplification]}
  ripper_morphological: {learner: ripper, features: [morphological]}
  ripper_statistical: {learner: ripper, features: [statistical]}
  svm_rank: {learner: svm_rank, features: [all], top: 12}
  tree_kernel: {learner: tree_kernel}

# Each is `like` an experiment but for what it changes, and is reported against that experiment.
controls:
  layout_only:
    like: ripper_preselected
    about: Only the layout of the text as given
    features: [layout]
  leaky_language_model:
    like: ripper_preselected
    about: Overlapping documents left in the language models
    language_model: leaky

# Why cells of Table 2 differ from the paper, for the report: {cells, controls, text}.
explanations: []

# For a study that has `neighbours`, the second paper's experiment.
word_space:
  dimensions: 3000
  non_zeros: 8       # in each index vector
  window: 2          # words on each side
  vocabulary: 30000  # the commonest words get context vectors

# `files` are fetched from `url`. The folder in RETOLD_MIRROR may hold them, or a `repack`, instead.
# A corpus with no `url` is optional. `select` makes the download and the repack give the same documents.
# `holds` counts what they must then give: source and suspicious documents, or pairs, and cases.
corpora:
  generated:
    format: generated
    documents: 120
    cases: 500
  webis-cpc-11:
    format: webis-cpc
    url: https://zenodo.org/records/3251771/files
    files:
      Webis-CPC-11.zip: sha256:38e2aa8a99fb88f3e198e5ffdc7dc5086f4ad8476b4167ba5a15826bb872f261
    repack:
      webis-cpc-11.tar.xz: sha256:40dda233c191240eaf919bbe1e11d08c0b90eb5b545b968190e11fc26c389015
    holds: {source: 7859, suspicious: 7859, cases: 7859}
  pan-pc-09:
    format: pan-pc
    url: https://zenodo.org/records/3250083/files
    files:
      pan-plagiarism-corpus-2009.part1.rar: md5:b426e2d57a442d1119c3eb8dd481a64d
      pan-plagiarism-corpus-2009.part2.rar: md5:ecc755dbdb9c7599f1c7d4f842e53ec2
      pan-plagiarism-corpus-2009.part3.rar: md5:bd25fb41577b7550570fa289e474c11a
    repack:
      pan-pc-09-part.tar.xz: sha256:cf08bfe86e8f09a61a16dc9b30c318d1e1f09634c8790391864f35af7f76df67
    # Sources 1-2000; suspicious documents 1-200, and those up to 1500 that reuse one of these sources.
    select: {sources: 2000, suspicious: 200, reusing: 1500}
    holds: {source: 2000, suspicious: 582, cases: 6329}
  pan-pc-10:
    format: pan-pc
    url: https://zenodo.org/records/3250123/files
    files:
      pan-plagiarism-corpus-2010.part1.rar: md5:66e4f2801f097da2c1537453d6edf4ee
      pan-plagiarism-corpus-2010.part2.rar: md5:629861d970aeda647ff7b7c4c1cc70f4
  pan-pc-11: &pan-pc-11
    format: pan-pc
    url: https://zenodo.org/records/3250095/files
    files:
      pan-plagiarism-corpus-2011.part1.rar: md5:b2930f859497dd48ba5bb606d3f4a4f3
      pan-plagiarism-corpus-2011.part2.rar: md5:b23d86c17a47d2bfbdc4c314ea5810df
    repack:
      pan-pc-11-part.tar.xz: sha256:a6173d86bcdd3024cc11bc8bfb138ec9aa50fc02a147777c1ae7fd7eeff428cb
    select: {sources: 400, suspicious: 10}
    holds: {source: 400, suspicious: 10, cases: 13}
  pan-pc-11-intrinsic:
    <<: *pan-pc-11
    format: pan-pc-intrinsic
    select: {suspicious: 5}
    holds: {suspicious: 5, cases: 7}
  pan13-training: &pan13
    format: pan-pairs
    folder: pan13-text-alignment-training-corpus-2013-01-21
    url: https://zenodo.org/records/3715980/files
    files:
      pan13-text-alignment-test-and-training.zip: md5:fec7fca7a82193a97fbb97cde7781b63
    repack:
      pan13-text-alignment.tar.xz: sha256:d21489435761488b19d34257de691e733974c49367aa7034a2c49de885ec6f26
    holds: {pairs: 5185, cases: 4007}
  pan13-test:
    <<: *pan13
    folder: pan13-text-alignment-test-corpus2-2013-01-21
    holds: {pairs: 5185, cases: 4042}
  pan25:
    format: pan-pairs
    folder: 00_spot_check
    truth: 00_spot_check_truth
    repack:
      pan25-sample.tar.xz: sha256:d0a25a393bb7577e3709e3671f6cf7006f59f4882f2856f2c544ca73136a47cb
  short-answers:
    format: short-answers
    repack:
      clough-stevenson-part.tar.xz: sha256:56c9fca918676681398623f65d0532277d0a17013979ba30a8b3ac08bc1f7950
  modern-reuse:
    format: modern-reuse
    repack:
      modern-reuse.tar.xz: sha256:5f98e14fad7758e2397e03ebaa832fc5eb2353d2c9d87c3b8744c178324f4624
