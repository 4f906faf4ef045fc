"""How work leaves the program and comes back: links, CSV, and text that was pasted."""
