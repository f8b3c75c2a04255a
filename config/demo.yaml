# The whole method in minutes, on cases generated from State of the Union addresses. Downloads no corpus.
datasets:
  artificial: {corpus: generated, kinds: [low, high]}
language_model:
  corpora: [generated]
  segments: 10000
  memory_mb: 200
annotation:
  shards: 2
neighbours: {corpus: generated, documents: 12, others: 2, max_words: 2500}
