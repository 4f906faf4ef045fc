"""The rules. Private: `tiengow` itself exports the public names."""
