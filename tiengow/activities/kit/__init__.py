"""What every activity is built from. docs/activities.md has a whole example.

`base` has the class to inherit, `controls` the buttons and notes to draw, and `stored` a safe place for the reader's
work. `choosing`, `files` and `player_names` serve the activities that need them. `host` is what drives an activity.
"""
