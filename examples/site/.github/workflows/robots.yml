name: robots.txt

on: [push, pull_request]

permissions:
  contents: read

jobs:
  robots:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version: "1.26"
      - run: go install github.com/robots/robots/cmd/robots@main
      - run: robots lint -format github public/robots.txt
      - run: robots test -format github public/robots.txt robots.policy
