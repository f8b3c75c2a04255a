# PAN-PC-10 as the paper used it.
datasets:
  simulated: {corpus: pan-pc-10, kinds: [simulated]}
  artificial: {corpus: pan-pc-10, kinds: [low, high], sample: 4000}
language_model:
  corpora: [pan-pc-10]
annotation:
  annotator: stanza
  shards: 64
