"""Uses the installed Python SDK as a program would."""

import asyncio
import importlib
import io
import json
import os
import pkgutil
from uuid import UUID, uuid4

import legwork_client
from legwork_client import LegworkError, connect
from legwork_client.api.batches import create_batch, get_batch_results
from legwork_client.api.jobs import get_job, retry_job
from legwork_client.api.runs import act, get_file, get_run, get_screenshot, list_runs, submit_run, upload_file
from legwork_client.api.workflows import create_workflow, get_workflow, invoke_workflow, synthesize_workflow
from legwork_client.models import CallerAction, NewInvocation, NewRun, NewWorkflow, SynthesisOptions
from legwork_client.types import File

client = connect()
portal = os.environ["PORTAL"]


def settled(run):
    while run.status in ("queued", "running"):
        run = get_run.sync(run.id, client=client, wait=10)
    return run


def refusal(call):
    try:
        call()
    except LegworkError as error:
        return error.problem
    raise AssertionError("the server did not refuse")


for module in pkgutil.walk_packages(legwork_client.__path__, "legwork_client."):
    importlib.import_module(module.name)

# There is no model, and no workflow fits yet.
early = settled(submit_run.sync(client=client, body=NewRun(task="Look up customer C-33", url=portal)))
assert early.status == "failed" and get_job.sync(early.job_id, client=client, wait=60).status == "failed", early

lesson = NewRun(task="Look up customer C-11", url=portal, driver="caller")
run = settled(submit_run.sync(client=client, body=lesson, idempotency_key="lesson"))
assert submit_run.sync(client=client, body=lesson, idempotency_key="lesson").id == run.id
for action in [
    CallerAction(action_type="type", target="#customer", value="C-11"),
    CallerAction(action_type="click", target="button"),
    CallerAction(action_type="extract", target="#balance", value="balance"),
    CallerAction(action_type="finish"),
]:
    run = act.sync(run.id, client=client, body=action)
assert (run.status, run.output["balance"]) == ("succeeded", "110.00"), run
assert get_screenshot.sync(run.id, 1, client=client).payload.read().startswith(b"\x89PNG")

job = synthesize_workflow.sync(run.id, client=client, body=SynthesisOptions(save=True), wait=60)
workflow = get_workflow.sync(UUID(job.result["workflow_id"]), client=client)
[parameter] = workflow.parameters
invocation = NewInvocation.from_dict({"params": {parameter.name: "C-22"}})
replay = settled(invoke_workflow.sync(workflow.id, client=client, body=invocation))
assert (replay.driver, replay.output["balance"]) == ("workflow", "220.00"), replay

assert retry_job.sync(early.job_id, client=client, wait=60).status == "succeeded"
assert get_run.sync(early.id, client=client).output["balance"] == "330.00"
assert len(list_runs.sync(client=client, status="succeeded").items) == 3

rows, common = File(payload=io.BytesIO(b"note\nfirst\n")), json.dumps({parameter.name: "C-44"})
batch = create_batch.sync(workflow.id, client=client, body=rows, params=common, wait=60)
assert get_batch_results.sync(batch.id, client=client).items[0].output["balance"] == "440.00", batch

# What a run taught comes back unchanged from the SDK's types.
copy = create_workflow.sync(client=client, body=NewWorkflow.from_dict({**job.result, "name": "copy"}))
assert copy.to_dict()["actions"] == job.result["actions"]

stored = upload_file.sync(client=client, body=File(payload=io.BytesIO(b"\xff\x00")), name="bytes")
assert get_file.sync(stored.id, client=client).payload.read() == b"\xff\x00"

problem = refusal(lambda: invoke_workflow.sync(workflow.id, client=client, body=NewInvocation()))
assert (problem.status, problem.field) == (422, f"params.{parameter.name}"), problem
assert refusal(lambda: asyncio.run(get_run.asyncio(uuid4(), client=client))).code == "not_found"
