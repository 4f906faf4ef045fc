"""What every activity is built from, and the host that drives one."""
