# The paper's Simulated Dataset itself, and PAN-PC-09's cases in place of PAN-PC-10's artificial ones.
datasets:
  simulated: {corpus: webis-cpc-11, kinds: [simulated]}
  artificial: {corpus: pan-pc-09, kinds: [low, high]}
language_model:
  corpora: [pan-pc-09, pan-pc-11]

neighbours: {corpus: pan-pc-09, documents: 120, others: 4, max_words: 5000}
