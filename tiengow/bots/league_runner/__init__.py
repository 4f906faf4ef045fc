"""What the league, the arena and simulations need an operating system for. None of it is sent to a browser.

`discovery` finds bots in folders, and `files` and `shell` load them. `pool` starts processes, `bot_process` gives bots
one of their own, `worker` runs inside it, and `schedule` decides who plays when. `progress_bar` and `saving` report.
"""
