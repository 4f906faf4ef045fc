"""Running other people's bots: their files, and the processes that they play in. None of it is sent to a browser."""
