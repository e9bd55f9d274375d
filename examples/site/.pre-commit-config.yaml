repos:
  - repo: https://github.com/robots/robots # or the path of a checkout
    rev: main
    hooks:
      - id: robots-lint
      - id: robots-test
        args: [public/robots.txt, robots.policy]
