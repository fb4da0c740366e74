name: Test

on:
  pull_request:
  push:
    branches: [main]
  workflow_call:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-go@v7
        with:
          # The newest patch of the version in go.mod. go-version-file would take its first.
          go-version: "1.26"
          check-latest: true
      - uses: mamba-org/setup-micromamba@v3
      - run: .ci/run
