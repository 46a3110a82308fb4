"""Answers the benchmark's requests: one with steps is a demonstration, one without a replay."""

import json
import os
import sys
from collections.abc import Callable
from typing import Any

Step = dict[str, Any]


def serve(learn: Callable[[str, list[Step]], Any], replay: Callable[[Any, str], None]) -> None:
    learned: dict[str, Any] = {}
    with os.fdopen(3, "w", buffering=1) as answers:
        for request in map(json.loads, sys.stdin):
            error = None
            try:
                if "steps" in request:
                    learned[request["task"]] = learn(request["url"], request["steps"])
                else:
                    replay(learned[request["task"]], request["url"])
            except Exception as failure:
                error = repr(failure)
            print(json.dumps({"error": error}), file=answers)
