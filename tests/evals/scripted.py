"""A small paper, goldens on it, a judge's replies, and a server that takes JSON."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

from tests.support.vendors import Reply

PAPER = r"""# A Small Translator

The encoder has 6 layers. The decoder has 6 layers too.

The model reaches 28.4 BLEU on English to German.

Training took 12 hours on one machine.

We divide the scores by the key size $d_k$, which keeps gradients large.
"""


def golden(question, passage_contains, expected_output, **more):
    fields = {"question": question, "passage_contains": passage_contains, "lang": "en"}
    return {**fields, "expected_output": expected_output, **more}


BLEU = golden("What BLEU does the model reach?", "on English to German", "It reaches 28.4.")
LAYERS = golden("How many layers has the encoder?", "The encoder has", "It has 6.")
SCALING = golden("What are the scores divided by?", "We divide the scores", "By the key size.")
COST = golden("What did it cost?", "Training took", "The paper does not say.", answerable=False)

RIGHT_BLEU = "The model reaches 28.4 BLEU on English to German [p3]."
RIGHT_LAYERS = "The encoder has 6 layers [p2]."
TRAINING = "Training took 12 hours on one machine [p4]."


def judging(verdict="yes", score=9, claims=("A claim.",)):
    """One reply with the fields of every step of every metric."""
    fields = {
        "truths": ["A truth."],
        "claims": list(claims),
        "statements": ["A statement."],
        "verdicts": [{"verdict": verdict}],
        "reason": "As scripted.",
        "score": score,
    }
    return Reply([f"```json\n{json.dumps(fields)}\n```"])


@contextmanager
def json_server(reply=None):
    server = SimpleNamespace(requests=[], statuses=[])

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            seen = {"method": self.command, "path": self.path, "headers": self.headers}
            server.requests.append(SimpleNamespace(**seen, body=body))
            self.send_response(server.statuses.pop(0) if server.statuses else 200)
            self.end_headers()
            self.wfile.write(json.dumps(reply).encode())

        do_PUT = do_POST  # noqa: N815

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as http:
        threading.Thread(target=http.serve_forever, args=[0.02], daemon=True).start()
        server.url = f"http://127.0.0.1:{http.server_port}"
        try:
            yield server
        finally:
            http.shutdown()
