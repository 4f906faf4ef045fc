format: jb-book
root: book/index
parts:
  - caption: Start here
    chapters:
      - file: book/first-hand
      - file: book/course
  - caption: Dice and tiles
    chapters:
      - file: notebooks/throws
      - file: notebooks/dice-game
      - file: notebooks/tiles
      - file: notebooks/suits
      - file: notebooks/who-wins
  - caption: The game
    chapters:
      - file: notebooks/singles
      - file: notebooks/pairs
      - file: notebooks/triples
      - file: notebooks/last-trick
      - file: notebooks/whole-hand
      - file: notebooks/scoring
      - file: notebooks/bonuses
      - file: notebooks/house-rules
      - file: notebooks/real-table
  - caption: Practise and play
    chapters:
      - file: book/drills
      - file: book/play
      - file: book/replay
      - file: notebooks/puzzles
      - file: notebooks/strategy
      - file: book/calculator
  - caption: History
    chapters:
      - file: notebooks/history/culin
      - file: notebooks/history/dice-to-tiles
      - file: notebooks/history/lore
      - file: notebooks/history/timeline
  - caption: The family
    chapters:
      - file: notebooks/family/pan
      - file: notebooks/family/bone-tiles
      - file: notebooks/family/cards
      - file: notebooks/family/bagchen
      - file: notebooks/family/daaluu
      - file: notebooks/family/khorol
      - file: notebooks/family/cousins
      - file: notebooks/family/compare
  - caption: Teach
    chapters:
      - file: book/teaching/index
      - file: book/teaching/two-dice
      - file: book/teaching/the-tiles
      - file: book/teaching/how-rules-travel
      - file: book/teaching/handouts
      - file: book/teaching/projector
      - file: book/teaching/tally
      - file: book/teaching/homework
      - file: book/homework
  - caption: Lab
    chapters:
      - file: notebooks/labs/tour
      - file: notebooks/labs/odds
      - file: notebooks/labs/write-a-bot
      - file: notebooks/labs/sample-and-solve
      - file: notebooks/labs/change-a-rule
      - file: notebooks/labs/read-a-discard
      - file: notebooks/labs/learn-by-play
      - file: notebooks/labs/for-lecturers
  - caption: Reference
    chapters:
      - file: book/questions
      - file: book/rules
      - file: book/card
      - file: book/charts
      - file: book/glossary
      - file: book/rulings
      - file: book/bibliography
      - file: book/api
