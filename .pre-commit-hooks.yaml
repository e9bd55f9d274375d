- id: robots-lint
  name: robots lint
  description: Find mistakes in robots.txt
  entry: robots lint
  language: golang
  files: (^|/)robots\.txt$
- id: robots-test
  name: robots test
  description: Prove that robots.txt does what its policy says
  entry: robots test
  args: [public/robots.txt, robots.policy]
  language: golang
  files: (^|/)robots\.(txt|policy)$
  pass_filenames: false
