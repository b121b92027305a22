"""Alembic runs this on the connection that `Database.migrate` hands it."""

from alembic import context

from earmark.store.tables import Table

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=Table.metadata,
    render_as_batch=True,
)
context.run_migrations()
