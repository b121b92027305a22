"""The usage report, for a terminal."""

from rich.console import Console
from rich.table import Table

from earmark_gateway.accounts.report import Report

_HEADINGS = ("Papers", "MB", "Questions", "Cleaned", "Spoken", "Tokens", "Seconds heard", "Rupees")


def print_report(report: Report) -> None:
    table = Table("Account", box=None, pad_edge=False)
    for heading in _HEADINGS:
        table.add_column(heading, justify="right")
    for line in report.accounts:
        counts = (line.questions, line.cleaned, line.spoken, line.answered, line.transcribed)
        table.add_row(
            line.email or "(accounts off)",
            f"{line.papers:,}",
            f"{line.bytes / 2**20:,.1f}",
            *(f"{count:,}" for count in counts),
            f"{line.rupees:,.2f}",
        )
    # An address is printed whole and as it is, however narrow the terminal.
    Console(markup=False, emoji=False, highlight=False, width=1000).print(table)
    # Without the server's environment this command sees no ceiling, though there may be one.
    ceiling = "" if report.ceiling is None else f" The ceiling is {report.ceiling:,.2f}."
    print(f"{report.month}: {report.rupees:,.2f} rupees, deleted accounts included.{ceiling}")
