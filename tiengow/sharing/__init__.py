"""How work leaves the program and comes back: links, CSV, saves, the reader's store, and text that was pasted."""
