"""The `earmark` command and the launcher."""
