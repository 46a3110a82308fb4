"""Makes the SDK call that each line of its input names, and prints the answer and the time that it took."""

import importlib
import io
import json
import pkgutil
import sys
import time
import typing
from collections.abc import Callable

from legwork_client import LegworkError, api, connect
from legwork_client.types import File, Response

client = connect()
modules = {
    module.name.split(".")[-1]: module.name for module in pkgutil.walk_packages(api.__path__, f"{api.__name__}.")
}


def body_for(call: Callable[..., Response], body: dict | str) -> object:
    if isinstance(body, str):
        return File(payload=io.BytesIO(body.encode()))
    hint = typing.get_type_hints(call)["body"]
    return (typing.get_args(hint) or [hint])[0].from_dict(body)


for line in sys.stdin:
    request = json.loads(line)
    call = importlib.import_module(modules[request["name"]]).sync_detailed
    arguments = request.get("query", {})
    if "body" in request:
        arguments["body"] = body_for(call, request["body"])
    began = time.perf_counter()
    try:
        response = call(*request.get("path", {}).values(), client=client, **arguments)
    except LegworkError as error:
        print(json.dumps({"error": str(error)}), flush=True)
        continue
    took = (time.perf_counter() - began) * 1000
    answer = response.parsed.to_dict() if hasattr(response.parsed, "to_dict") else response.content.decode("latin1")
    print(json.dumps({"answer": answer, "took": took}), flush=True)
