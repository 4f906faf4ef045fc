"""The playing table, and the replay of a hand. docs/table.md gives the job of each module.

Read `turns` first, then `base` and `table`. The modules that draw a screen hold no state of their own.
"""
