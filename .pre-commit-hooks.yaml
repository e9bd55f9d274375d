- id: robots-lint
  name: robots lint
  description: Find mistakes in robots.txt
  entry: robots lint
  language: golang
  files: (^|/)robots\.txt$
