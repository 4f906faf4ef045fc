"""The history chapters: from two dice to a Hong Kong table."""
