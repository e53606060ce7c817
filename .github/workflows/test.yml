# The tests that need no browser, on each kind of machine. `.ci/run` has the rest.
name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
          cache: pip
          cache-dependency-path: requirements/*.txt
      - run: python run compile
      - run: python run test -m "not browser"

  image:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: docker build --tag segscope .
      - name: Serve a sample from a read-only container
        run: |
          docker run --detach --read-only --publish 127.0.0.1:8000:8000 segscope
          curl --fail --retry 30 --retry-delay 2 --retry-all-errors http://127.0.0.1:8000/healthz
          curl --fail --request POST --output /dev/null "http://127.0.0.1:8000/api/segment/otsu?sample=coins"
