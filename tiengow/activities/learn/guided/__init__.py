"""The guided hands, at the playing table."""
