# GitHub disables a scheduled workflow in an inactive repository. In a file of its own,
# the schedule cannot disable the workflow that tests and publishes.
name: Weekly checks

on:
  schedule:
    - cron: "17 4 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  check:
    strategy:
      fail-fast: false
      matrix:
        target: [test, links] # the runner's browser and external sites change over time
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.15"
      - run: make ${{ matrix.target }}
