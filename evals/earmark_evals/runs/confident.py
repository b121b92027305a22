"""Uploading a run to Confident AI, as the test run that DeepEval would send.

DeepEval's own uploader would score each case again, open a browser, and wait without a time limit.
"""

import httpx
from pydantic import JsonValue, SecretStr

from earmark.errors import EarmarkError
from earmark_evals.runs.records import Case, Check, Run

_CASES_A_REQUEST = 40


def upload(run: Run, base_url: str, key: SecretStr) -> str | None:
    """The address of the run there, if one is given."""
    cases = [_test_case(run, order, case) for order, case in enumerate(run.cases)]
    first, *rest = (
        cases[start : start + _CASES_A_REQUEST] for start in range(0, len(cases), _CASES_A_REQUEST)
    )
    url = f"{base_url.rstrip('/')}/v1/test-run"
    try:
        headers = {"CONFIDENT-API-KEY": key.get_secret_value()}
        with httpx.Client(headers=headers, timeout=60) as client:
            made = client.post(url, json=_test_run(run, first)).raise_for_status().json()
            run_id = made["data"]["id"]
            for batch in rest:
                more = {"testRunId": run_id, "testCases": batch, "conversationalTestCases": []}
                client.put(url, json=more).raise_for_status()
    except (httpx.HTTPError, httpx.InvalidURL, ValueError, LookupError, TypeError) as error:
        refused = isinstance(error, httpx.HTTPStatusError) and error.response.status_code
        cause = f"status {refused}" if refused else type(error).__name__
        raise EarmarkError(
            f"The run is saved, but Confident AI did not take it ({cause})."
        ) from None
    link: str | None = made.get("link")
    return link


def _test_run(run: Run, cases: list[JsonValue]) -> JsonValue:
    checks = [check for case in run.cases for check in case.checks]
    names = dict.fromkeys(check.name for check in checks)
    return {
        "identifier": run.id,
        "hyperparameters": {
            "suite": run.suite,
            "provider": run.provider,
            "model": run.model or "none",
            "judge": run.judge or "none",
            "prompt_hash": run.prompt_hash or "none",
        },
        "testCases": cases,
        "conversationalTestCases": [],
        "metricsScores": [_scores(name, [c for c in checks if c.name == name]) for name in names],
        "testPassed": run.passed,
        "testFailed": len(run.cases) - run.passed,
        "runDuration": sum(case.given.last_sentence_seconds or 0 for case in run.cases),
        "evaluationCost": run.dollars,
    }


def _scores(name: str, checks: list[Check]) -> JsonValue:
    scored = [check for check in checks if _score(check) is not None]
    return {
        "metric": name,
        "scores": [_score(check) for check in scored],
        "passes": sum(check.passed for check in scored),
        "fails": sum(not check.passed for check in scored),
        "errors": len(checks) - len(scored),
    }


def _test_case(run: Run, order: int, case: Case) -> JsonValue:
    return {
        "name": case.golden.key,
        "order": order,
        "input": case.golden.question,
        "actualOutput": case.given.text or case.given.message,
        "expectedOutput": case.golden.expected_output,
        "retrievalContext": [source.text for source in case.given.sources],
        "tags": [case.golden.kind, case.golden.lang],
        "inputTokenCount": case.given.input_tokens,
        "outputTokenCount": case.given.output_tokens,
        "success": case.passed,
        "metricsData": [_metric(run, check) for check in case.checks],
    }


def _metric(run: Run, check: Check) -> JsonValue:
    score = _score(check)
    result: dict[str, JsonValue] = (
        {"error": check.reason} if score is None else {"score": score, "reason": check.reason}
    )
    return {
        "name": check.name,
        "threshold": check.threshold or 1,
        "success": check.passed,
        "evaluationModel": run.judge if check.threshold else "code",
        **result,
    }


def _score(check: Check) -> float | None:
    """A code check scores 1 or 0."""
    return float(check.passed) if check.threshold is None else check.score
