name: CI
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
        with:
          # A pull request is checked out as a merge, whose first parent is its base.
          fetch-depth: 2
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: requirements.lock
      - uses: actions/cache@v4
        with:
          path: ~/.cache/retold
          key: tools-${{ hashFiles('src/retold/studies/tools.py', 'src/retold/meaning/hub.py') }}
      - run: .ci/run
        env:
          RETOLD_CHROMIUM: /usr/bin/google-chrome

      # These run after a failure too, as a figure that has drifted is one.
      - name: Show how the metrics differ from the base
        if: ${{ !cancelled() && github.event_name == 'pull_request' }}
        run: |
          changes=$(./run dvc metrics diff --md HEAD^1)
          printf '## Metrics, against the base\n\n%s\n' "${changes:-No figure has changed.}" | tee -a "$GITHUB_STEP_SUMMARY"
      - name: Upload the reports
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: reports
          path: |
            results/*/report.html
            results/*/metrics.json
          if-no-files-found: error

  # As an assessor installs it: no extra, and the newest packages. Tests that need an extra skip.
  core:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: windows-latest, python: "3.11" }
          - { os: macos-latest, python: "3.13" }
          - { os: macos-15-intel, python: "3.13" }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
          cache: pip
      - run: python -m pip install ".[dev]"
      - name: Check the example, in the system's own encoding
        run: retold check --example --html report.html --csv found.csv --pan-xml pan --text text
      - run: python -m pytest
        env:
          # The tests write their files in UTF-8. Retold itself fails them if it relies on a default encoding.
          PYTHONUTF8: "1"
          PYTHONWARNDEFAULTENCODING: "1"
