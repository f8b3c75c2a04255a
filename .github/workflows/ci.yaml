name: CI
on: [push, pull_request]
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: requirements.lock
      - uses: actions/cache@v4
        with:
          path: ~/.cache/retold
          key: tools-${{ hashFiles('src/retold/studies/tools.py') }}
      - run: .ci/run
        env:
          RETOLD_CHROMIUM: /usr/bin/google-chrome
