# Checks the defaults and a study's overlay together. defaults.yaml says what the keys mean.
# A `description` is the message shown when its part of the config is wrong.
$schema: https://json-schema.org/draft/2020-12/schema

$defs:
  name: {type: string, pattern: "^[A-Za-z0-9][A-Za-z0-9_-]*$", description: "a name is letters, digits, - and _"}
  names: {type: array, items: {$ref: "#/$defs/name"}}
  sets: {type: object, propertyNames: {$ref: "#/$defs/name"}, additionalProperties: {$ref: "#/$defs/name"}}
  count: {type: integer, minimum: 1}
  limit: {type: [integer, "null"], minimum: 1}
  # A list is a sweep.
  limits: {type: [integer, "null", array], minimum: 1, minItems: 1, uniqueItems: true, items: {$ref: "#/$defs/limit"}}
  seeds: {type: [integer, array], minimum: 0, minItems: 1, uniqueItems: true, items: {type: integer, minimum: 0}}
  class_path:
    type: string
    pattern: '^[A-Za-z_]\w*(\.\w+)*[.:]\w+$'
    description: "must name a module and its class, such as my.detectors:Mine for the file my/detectors.py"
  paths: {type: array, items: {type: string, minLength: 1}}
  path: {type: [string, "null"], minLength: 1}
  share: {type: number, exclusiveMinimum: 0, maximum: 1}
  some_corpora:
    type: object
    additionalProperties: false
    required: [corpora]
    properties: {corpora: {$ref: "#/$defs/names"}}
  checksums:
    type: object
    minProperties: 1
    additionalProperties: {type: string, pattern: "^(md5|sha256):[0-9a-f]+$"}
  features:
    type: array
    minItems: 1
    items:
      type: string
      pattern: "^(all|simplification|morphological|statistical|added|layout|F[1-9][0-9]*)$"
      description: must be all, simplification, morphological, statistical, added, layout or a feature such as F2

type: object
additionalProperties: false
required:
  [seed, data_seed, folds, shared_run, datasets, language_model, annotation, word_lists, tools, ripper, svm_rank,
   tree_kernel, experiments, controls, explanations, word_space, corpora]
dependentRequired: {meaning: [check]}
if: {required: [archive]}
else: {properties: {datasets: {minProperties: 1}}}
properties:
  study: {$ref: "#/$defs/name"}
  seed: {$ref: "#/$defs/seeds"}
  data_seed: {type: integer, minimum: 0}
  folds: {type: integer, minimum: 2}
  shared_run: {type: integer, minimum: 6}

  datasets:
    type: object
    propertyNames: {$ref: "#/$defs/name"}
    additionalProperties:
      type: object
      additionalProperties: false
      properties:
        corpus: {$ref: "#/$defs/name"}
        kinds: {$ref: "#/$defs/names"}
        pairs: {type: string}
        columns:
          type: object
          propertyNames: {enum: [original, rewritten, group, kind]}
          additionalProperties: {type: string, minLength: 1}
        sample: {$ref: "#/$defs/limit"}
      if: {required: [pairs]}
      then: {not: {required: [corpus]}, description: "takes `pairs` or `corpus`, not both"}
      else: {required: [corpus, kinds]}

  language_model:
    type: object
    additionalProperties: false
    properties:
      corpora: {$ref: "#/$defs/names"}
      folder: {$ref: "#/$defs/path"}
      segments: {$ref: "#/$defs/limit"}
      memory_mb: {type: integer, minimum: 100}

  annotation:
    type: object
    additionalProperties: false
    properties:
      annotator: {enum: [spacy, stanza]}
      shards: {$ref: "#/$defs/count"}
      gpu: {type: boolean}

  word_lists:
    type: object
    additionalProperties: false
    properties:
      function_words: {$ref: "#/$defs/path"}
      stopwords: {$ref: "#/$defs/path"}

  tools:
    type: object
    additionalProperties: false
    properties:
      kenlm: {$ref: "#/$defs/path"}
      spacy: {$ref: "#/$defs/path"}
      stanza: {$ref: "#/$defs/path"}
      seven_zip: {$ref: "#/$defs/path"}

  ripper:
    type: object
    additionalProperties: false
    properties:
      optimisations: {type: integer, minimum: 0}
      prune_share: {type: number, exclusiveMinimum: 0, exclusiveMaximum: 1}
      description_length_surplus: {type: integer, minimum: 0}
      quantiles: {type: integer, minimum: 0}
      target: {enum: [original, rewritten]}

  svm_rank:
    type: object
    additionalProperties: false
    properties:
      c: {type: number, exclusiveMinimum: 0}
      standardise: {type: boolean}
      paired: {type: boolean}

  tree_kernel:
    type: object
    additionalProperties: false
    properties:
      lambda: {$ref: "#/$defs/share"}
      mu: {$ref: "#/$defs/share"}
      label: {enum: [relation, tag, word]}
      pairing: {enum: [position, all]}
      c: {type: [number, "null"], exclusiveMinimum: 0}

  experiments:
    type: object
    propertyNames: {$ref: "#/$defs/name"}
    additionalProperties:
      type: object
      additionalProperties: false
      allOf:
        - oneOf: [{required: [learner]}, {required: [detector]}, {required: [predictions]}]
          description: "needs one of `learner`, `detector` and `predictions`"
        - not: {required: [learner, task]}
          description: "a `learner` has its own task, so it takes no `task`"
      dependentRequired: {detector: [task], predictions: [task], top: [learner], files: [detector]}
      properties:
        learner: {enum: [ripper, svm_rank, tree_kernel]}
        detector: {$ref: "#/$defs/class_path"}
        predictions: {type: string, minLength: 1}
        task: {enum: [classification, ranking]}
        files: {$ref: "#/$defs/paths"}
        about: {type: string}
        datasets: {$ref: "#/$defs/names"}
        seed: {$ref: "#/$defs/seeds"}
        length_matched: {type: boolean}
        features: {$ref: "#/$defs/features"}
        top: {$ref: "#/$defs/limits"}
        settings: {type: object}

  controls:
    type: object
    propertyNames: {$ref: "#/$defs/name"}
    additionalProperties:
      type: object
      additionalProperties: false
      required: [like, about]
      properties:
        like: {$ref: "#/$defs/name"}
        about: {type: string}
        datasets: {$ref: "#/$defs/names"}
        features: {$ref: "#/$defs/features"}
        top: {$ref: "#/$defs/limits"}
        settings: {type: object}
        language_model: {enum: [clean, leaky]}
        kinds: {$ref: "#/$defs/names"}
        sample: {$ref: "#/$defs/limits"}
        max_words: {$ref: "#/$defs/limits"}
        grouped: {type: boolean}
        length_matched: {type: boolean}

  explanations:
    type: array
    items:
      type: object
      additionalProperties: false
      required: [cells, controls, text]
      properties:
        cells: {type: array, items: {type: string, pattern: "^[^.]+[.][^.]+$"}}
        controls: {$ref: "#/$defs/names"}
        text: {type: string}

  best:
    type: object
    additionalProperties: false
    required: [learning_curve]
    properties:
      learning_curve: {type: array, items: {$ref: "#/$defs/share"}}

  word_space:
    type: object
    additionalProperties: false
    properties:
      dimensions: {$ref: "#/$defs/count"}
      non_zeros: {$ref: "#/$defs/count"}
      window: {$ref: "#/$defs/count"}
      vocabulary: {$ref: "#/$defs/count"}

  neighbours:
    type: object
    additionalProperties: false
    required: [corpus, documents, others, max_words]
    properties:
      corpus: {$ref: "#/$defs/name"}
      documents: {type: integer, minimum: 3}
      others: {type: integer, minimum: 0}
      max_words: {type: integer, minimum: 1000}

  alignment:
    type: object
    additionalProperties: false
    required: [corpora, folds]
    properties:
      detectors:
        type: object
        propertyNames:
          allOf: [{$ref: "#/$defs/name"}, {not: {enum: [retold, pairs]}, description: "that name is taken"}]
        additionalProperties:
          type: object
          additionalProperties: false
          allOf:
            - oneOf: [{required: [detector]}, {required: [predictions]}]
              description: "needs one of `detector` and `predictions`"
          properties:
            detector: {$ref: "#/$defs/class_path"}
            predictions: {type: string, minLength: 1}
            settings: {type: object}
            files: {$ref: "#/$defs/paths"}
            about: {type: string}
            datasets: {$ref: "#/$defs/names"}
            seed: {$ref: "#/$defs/seeds"}
      folds: {type: integer, minimum: 2}
      corpora:
        type: object
        additionalProperties: false
        required: [training, test, out_of_fold]
        properties:
          training: {$ref: "#/$defs/names"}
          test: {$ref: "#/$defs/sets"}
          out_of_fold: {$ref: "#/$defs/sets"}

  scan:
    type: object
    additionalProperties: false
    required: [cases, rewrites, clean, unseen, annotated, language, sizes]
    properties:
      cases:
        type: object
        additionalProperties: false
        required: [corpus, last_development]
        properties: {corpus: {$ref: "#/$defs/name"}, last_development: {$ref: "#/$defs/count"}}
      rewrites:
        type: object
        additionalProperties: false
        required: [corpus]
        properties: {corpus: {$ref: "#/$defs/name"}}
      clean: {$ref: "#/$defs/some_corpora"}
      unseen: {$ref: "#/$defs/some_corpora"}
      annotated: {$ref: "#/$defs/some_corpora"}
      language:
        type: object
        additionalProperties: false
        required: [corpora, tokens]
        properties: {corpora: {$ref: "#/$defs/names", minItems: 1}, tokens: {$ref: "#/$defs/count"}}
      sizes:
        type: object
        additionalProperties: false
        required: [documents, characters, excerpts, planted]
        properties:
          documents: {$ref: "#/$defs/count"}
          characters: {$ref: "#/$defs/count"}
          planted: {$ref: "#/$defs/count"}
          excerpts:
            type: array
            items:
              type: object
              additionalProperties: false
              required: [words, count]
              properties: {words: {$ref: "#/$defs/count"}, count: {$ref: "#/$defs/count"}}

  direction:
    type: object
    additionalProperties: false
    required: [sets, language, paper_features, order]
    properties:
      sets:
        type: object
        minProperties: 2
        propertyNames: {$ref: "#/$defs/name"}
        additionalProperties:
          type: object
          additionalProperties: false
          required: [about, corpora, kinds, sample]
          properties:
            about: {type: string}
            corpora: {$ref: "#/$defs/names"}
            kinds: {$ref: "#/$defs/names"}
            independent: {$ref: "#/$defs/names"}
            family: {$ref: "#/$defs/name"}
            modern: {type: boolean}
            sample: {$ref: "#/$defs/count"}
      honest:
        type: object
        additionalProperties: false
        required: [corpus, kinds]
        properties:
          corpus: {type: string}
          kinds: {$ref: "#/$defs/names"}
      language:
        type: object
        additionalProperties: false
        required: [most_words, most_bigrams]
        properties:
          most_words: {$ref: "#/$defs/count"}
          most_bigrams: {$ref: "#/$defs/count"}
      paper_features: {$ref: "#/$defs/count"}
      order:
        type: object
        additionalProperties: false
        required: [chains, rate]
        properties:
          chains: {$ref: "#/$defs/count"}
          rate: {$ref: "#/$defs/share"}

  check:
    type: object
    additionalProperties: false
    required: [corpora, last_development]
    properties:
      last_development: {type: integer, minimum: 0}
      corpora:
        type: object
        additionalProperties: false
        properties:
          books: {$ref: "#/$defs/name"}
          answers: {$ref: "#/$defs/name"}
          classes: {$ref: "#/$defs/name"}
          paraphrases: {$ref: "#/$defs/name"}

  meaning:
    type: object
    additionalProperties: false
    required: [translations, longest_book]
    properties:
      longest_book: {$ref: "#/$defs/count"}
      translations: {type: array, minItems: 1, items: {type: string, minLength: 1}}

  archive:
    type: object
    additionalProperties: false
    required: [sources]
    properties:
      sources: {type: array, minItems: 1, items: {type: string, minLength: 1}}
      documents: {$ref: "#/$defs/path"}
      shards: {$ref: "#/$defs/count"}
      batch: {$ref: "#/$defs/count"}
      as_class: {type: boolean}
      ocr: {type: boolean}

  corpora:
    type: object
    propertyNames: {$ref: "#/$defs/name"}
    additionalProperties:
      type: object
      additionalProperties: false
      required: [format]
      dependentRequired: {url: [files]}
      properties:
        format: {enum: [generated, pan-pc, pan-pc-intrinsic, webis-cpc, pan-pairs, short-answers, modern-reuse]}
        folder: {type: string}
        truth: {type: string}
        holds: {type: object, additionalProperties: {type: integer, minimum: 0}}
        url: {type: string, pattern: "^https?://"}
        files: {$ref: "#/$defs/checksums"}
        repack: {$ref: "#/$defs/checksums"}
        select:
          type: object
          additionalProperties: false
          properties:
            sources: {$ref: "#/$defs/count"}
            suspicious: {$ref: "#/$defs/count"}
            reusing: {$ref: "#/$defs/count"}
        documents: {type: integer, minimum: 12, maximum: 230}
        cases: {$ref: "#/$defs/count"}
      if: {properties: {format: {const: generated}}}
      then: {required: [documents, cases]}
      else: {if: {properties: {format: {const: pan-pairs}}}, then: {required: [folder]}}
