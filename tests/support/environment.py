"""Keeping tests and benchmarks away from real vendors."""

FOREIGN = ("EARMARK_", "OTEL_", "ANTHROPIC_", "OPENAI_", "SARVAM_", "CONFIDENT_", "AWS_")
# Nothing listens on the discard port, so a call that was not meant to be made goes nowhere.
NOWHERE = "http://127.0.0.1:9"


def isolate(environment):
    for name in list(environment):
        if name.startswith(FOREIGN) and name != "EARMARK_CACHE_DIR":
            del environment[name]
    for vendor in ("SARVAM", "ANTHROPIC", "OPENAI", "ARXIV"):
        environment[f"EARMARK_{vendor}_BASE_URL"] = NOWHERE
