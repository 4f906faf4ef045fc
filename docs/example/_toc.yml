format: jb-book
root: intro
chapters:
  - file: chapter
