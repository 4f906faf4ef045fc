format: jb-book
root: book/index
parts:
  - caption: Dice and tiles
    chapters:
      - file: notebooks/throws
      - file: notebooks/dice-game
      - file: notebooks/tiles
      - file: notebooks/suits
      - file: notebooks/who-wins
  - caption: Reference
    chapters:
      - file: book/charts
      - file: book/glossary
      - file: book/rulings
      - file: book/bibliography
