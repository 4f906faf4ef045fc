"""The activities of the history chapters."""
