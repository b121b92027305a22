"""The job that runs beside a hosted Earmark."""
