name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # the install test fetches from this clone
      - uses: actions/setup-go@v6
        with:
          go-version: "1.26"
      - run: bash .ci/run
