"""The SQL database and the blob store, which hold everything that lasts."""
