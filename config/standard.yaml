# The paper's Simulated Dataset itself, and PAN-PC-09's cases in place of PAN-PC-10's artificial ones.
datasets:
  simulated: {corpus: webis-cpc-11, kinds: [simulated]}
  artificial: {corpus: pan-pc-09, kinds: [low, high]}
  # Not in the paper: rewrites by language models, and by teachers to compare them with.
  modern:
    corpus: modern-reuse
    kinds:
      [teacher-elementary, teacher-intermediate, gpt35-rewrite, gpt35-concise, gpt4-rewrite, gpt4-polish,
       gpt4-humanise, gpt4o-polish, llama2-rewrite, llama3-polish, dipper]
language_model:
  corpora: [pan-pc-09, pan-pc-11]

best: {learning_curve: [0.1, 0.3]}  # shares of the training pairs

# Each suspicious document is compared with its true sources and `others` more. All are cut to `max_words`.
neighbours: {corpus: pan-pc-09, documents: 120, others: 4, max_words: 5000}

alignment:
  corpora:
    training: [pan13-training]
    test: {pan13_test: pan13-test}
    out_of_fold: {pan25: pan25}  # also trained on, so each pair is scored by a model that lacks it
  folds: 5

# Which of two versions came first. A set is one kind of rewriting: the cases of these `kinds`. `about` follows
# "the changes resemble" in the evidence. The paper's features are slow, so they get a `sample` of each set's
# training part and as many of its held-out part. `independent` kinds were written without the source.
direction:
  sets:
    crowd:
      about: a person's paraphrase
      corpora: [webis-cpc-11]
      kinds: [simulated]
      sample: 120
    pan09:
      about: automatic edits to a book
      corpora: [pan-pc-09]
      kinds: [low, high, translated]
      sample: 40
    random:
      about: automatic edits to a web page
      corpora: [pan13-training, pan13-test]
      kinds: [random]
      sample: 120
    translated:
      about: machine translation there and back
      corpora: [pan13-training, pan13-test]
      kinds: [translation-chain]
      sample: 120
    summaries:
      about: a summary
      corpora: [pan13-training, pan13-test]
      kinds: [summary]
      sample: 40
    models:
      about: a language model's rewrite
      corpora: [pan25]
      kinds: [simple, medium, hard]
      sample: 120
    students:
      about: a student's answer
      corpora: [short-answers]
      kinds: [cut, light, heavy]
      independent: [non]
      family: crowd
      sample: 120
    teacher_elementary:
      about: a teacher's simpler version
      corpora: [modern-reuse]
      kinds: [teacher-elementary]
      family: teachers
      modern: true
      sample: 20
    teacher_intermediate:
      about: a teacher's simpler version
      corpora: [modern-reuse]
      kinds: [teacher-intermediate]
      family: teachers
      modern: true
      sample: 20
    gpt4_rewrite:
      about: a language model's rewrite
      corpora: [modern-reuse]
      kinds: [gpt4-rewrite]
      family: models
      modern: true
      sample: 20
    gpt4_polish:
      about: a language model's rewrite
      corpora: [modern-reuse]
      kinds: [gpt4-polish]
      family: models
      modern: true
      sample: 20
    gpt4o_polish:
      about: a language model's rewrite
      corpora: [modern-reuse]
      kinds: [gpt4o-polish]
      family: models
      modern: true
      sample: 20
    llama2_rewrite:
      about: a language model's rewrite
      corpora: [modern-reuse]
      kinds: [llama2-rewrite]
      family: models
      modern: true
      sample: 20
    llama3_polish:
      about: a language model's rewrite
      corpora: [modern-reuse]
      kinds: [llama3-polish]
      family: models
      modern: true
      sample: 20
    gpt35_rewrite:
      about: a language model's rewrite
      corpora: [modern-reuse]
      kinds: [gpt35-rewrite]
      family: models
      modern: true
      sample: 20
    gpt35_concise:
      about: a language model's rewrite
      corpora: [modern-reuse]
      kinds: [gpt35-concise]
      family: models
      modern: true
      sample: 20
    gpt4_humanise:
      about: a language model's casual retelling
      corpora: [modern-reuse]
      kinds: [gpt4-humanise]
      modern: true
      sample: 20
    dipper:
      about: a paraphrasing tool's output
      corpora: [modern-reuse]
      kinds: [dipper]
      modern: true
      sample: 20
    revisions:
      about: an author's own revision
      corpora: [modern-reuse]
      kinds: [revised]
      sample: 20
    foreign:
      about: a machine's translation from another language
      corpora: [modern-reuse]
      kinds: [machine-ru-en, machine-ja-en, machine-de-fr]
      sample: 20
  honest: {corpus: modern-reuse, kinds: [learner]}
  language: {most_words: 70000, most_bigrams: 400000}
  paper_features: 12
  order: {chains: 200, rate: 0.15}

scan:
  # Development documents: those with cases up to this number, and the odd-numbered clean ones.
  cases: {corpus: pan-pc-09, last_development: 750}
  rewrites: {corpus: webis-cpc-11}  # its paraphrases are planted in clean documents
  clean: {corpora: [pan-pc-09, pan-pc-11, webis-cpc-11, pan13-training, pan25]}  # half trained on, half held out
  unseen: {corpora: [pan13-test, short-answers]}  # clean documents that are only reported on
  annotated: {corpora: [pan-pc-11-intrinsic]}     # cases that are only reported on
  language: {corpora: [pan-pc-11, pan-pc-09], tokens: 25000000}  # for the n-grams, at most
  # For each collection of clean documents, on each side.
  sizes:
    documents: 200
    characters: 30000000  # in whole documents
    excerpts: [{words: 200, count: 200}, {words: 600, count: 150}, {words: 2000, count: 100}]
    planted: 200

# `retold check`. Its model learns from two thirds of the prompts and groups in `classes`, from `paraphrases`
# and from the development documents of `books`. It is measured on all the rest.
check:
  corpora: {classes: modern-reuse, paraphrases: webis-cpc-11, books: pan-pc-09, answers: short-answers}
  last_development: 750

# `retold check --meaning` and `retold align --meaning`, on the corpora and the splits of `check`. The encoder is
# downloaded on first use. Only these kinds of translation are learnt from, so the other languages are unseen.
meaning:
  longest_book: 80000 # characters of a reporting document. With all of them, it takes over 2 CPU hours.
  translations:
    [person-eng-deu, person-eng-rus, person-eng-zho, person-eng-arb, person-eng-hin, person-eng-kor, person-eng-tha,
     machine-ru-en]

controls:
  length_only: &length {like: ripper_preselected, features: [F17, F18, F19], about: Only the length}
  length_matched: &matched {like: ripper_preselected, length_matched: true, about: Length-matched pairs}
  matched_characters: &check {<<: *matched, features: [F19], about: "Length-matched pairs, only characters"}
  rank_length_only: {<<: *length, like: svm_rank}
  rank_length_matched: {<<: *matched, like: svm_rank}
  rank_matched_characters: {<<: *check, like: svm_rank}
  matched_statistical: &crowd {<<: *matched, like: ripper_statistical, datasets: [simulated]}
  matched_simplification: {<<: *crowd, like: ripper_simplification}
  matched_morphological: {<<: *crowd, like: ripper_morphological}
  matched_tree: {<<: *crowd, like: tree_kernel}

  papers_twelve:
    like: ripper_preselected
    about: The paper's own 12 features
    features: [F2, F3, F6, F13, F14, F19, F20, F21, F22, F23, F24, F25]
  ungrouped: {like: ripper_preselected, grouped: false, about: Folds that ignore writers and sources}

  rank_unpaired:
    {like: svm_rank, settings: {paired: false}, about: Each original ranked against an unrelated rewrite}
  rank_unscaled:
    {like: svm_rank, settings: {standardise: false, c: 3.0e-6}, about: Unscaled features and a tiny cost}

  high_preselected:
    &high {like: ripper_preselected, datasets: [artificial], kinds: [high], about: Only high obfuscation}
  high_all: {<<: *high, like: ripper_all}
  high_statistical: {<<: *high, like: ripper_statistical}
  high_simplification: {<<: *high, like: ripper_simplification}
  high_morphological: {<<: *high, like: ripper_morphological}
  high_tree: {<<: *high, like: tree_kernel}
  high_leaky: &leaky {<<: *high, language_model: leaky, about: "Only high obfuscation, overlapping documents left in"}
  high_leaky_all: {<<: *leaky, like: ripper_all}
  high_leaky_statistical: {<<: *leaky, like: ripper_statistical}

  small_tree: &small {like: tree_kernel, datasets: [simulated], sample: 1000, about: "1,000 pairs"}
  small_tree_words: {<<: *small, settings: {label: word}, about: "1,000 pairs, nodes labelled by word"}
  small_tree_cost: {<<: *small, settings: {c: 0.01}, about: "1,000 pairs, a low cost"}
  short_tree: {like: tree_kernel, datasets: [simulated], max_words: 60, about: Only originals of up to 60 words}

  rules_for_originals:
    {like: ripper_simplification, datasets: [simulated], settings: {target: original}, about: Rules for originals}

explanations:
  - cells: [simulated.svm_rank, artificial.svm_rank]
    controls: [rank_unpaired, rank_unscaled]
    text: >-
      Our ranker compares each rewrite with its own original, so topic and length cancel. The paper's ranker does
      no better than its classifier, as if it had lacked that help. One control takes the help away, and another
      tries other settings.
  - cells:
      [artificial.ripper_all, artificial.ripper_preselected, artificial.ripper_statistical,
       artificial.ripper_simplification, artificial.ripper_morphological, artificial.tree_kernel]
    controls:
      [high_all, high_preselected, high_statistical, high_simplification, high_morphological, high_tree,
       high_leaky, high_leaky_all, high_leaky_statistical]
    text: >-
      The artificial cases are PAN-PC-09's, not the paper's, and two in three are only lightly obfuscated. These
      controls keep the heavily obfuscated ones. Some also let the language models read the documents that overlap
      the dataset, a part of which exclusion by file name would miss.
  - cells: [simulated.tree_kernel]
    controls: [small_tree, small_tree_words, small_tree_cost, short_tree]
    text: >-
      The paper gives none of the kernel's settings, nor the form of its trees. These controls try an SVM that has
      learnt less, other labels for the nodes, and shorter texts.
  - cells: [simulated.ripper_simplification]
    controls: [rules_for_originals]
    text: >-
      With the simplification features, only the balance between the classes differs from the paper's. That balance
      depends on which class the rules describe, which the paper does not state.
