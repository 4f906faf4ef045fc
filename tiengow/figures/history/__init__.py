"""The pictures of the history chapters, and the sources that they link to."""
