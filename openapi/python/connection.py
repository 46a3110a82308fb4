"""A client whose calls raise when the server refuses. The generated one returns the problem, which is easy to miss."""

import os

import httpx

from .client import AuthenticatedClient
from .models import Problem

# The server holds the answer to an action for up to two minutes.
TIMEOUT = httpx.Timeout(150, connect=10)


class LegworkError(Exception):
    """The server refused a request. Branch on `problem.code`."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        self.problem = problem

    def __str__(self) -> str:
        return f"{self.problem.detail} ({self.problem.code})"


def connect(url: str | None = None, token: str | None = None) -> AuthenticatedClient:
    """The arguments default to LEGWORK_URL and LEGWORK_TOKEN."""
    url = url or os.environ.get("LEGWORK_URL", "http://127.0.0.1:8470")
    token = token or os.environ["LEGWORK_TOKEN"]
    return _RaisingClient(base_url=url, token=token, timeout=TIMEOUT)


class _RaisingClient(AuthenticatedClient):
    def get_httpx_client(self) -> httpx.Client:
        client = super().get_httpx_client()
        if _check not in client.event_hooks["response"]:
            client.event_hooks["response"].append(_check)
        return client

    def get_async_httpx_client(self) -> httpx.AsyncClient:
        client = super().get_async_httpx_client()
        if _check_async not in client.event_hooks["response"]:
            client.event_hooks["response"].append(_check_async)
        return client


def _check(response: httpx.Response) -> None:
    if not response.is_success:
        response.read()
        _raise(response)


async def _check_async(response: httpx.Response) -> None:
    if not response.is_success:
        await response.aread()
        _raise(response)


def _raise(response: httpx.Response) -> None:
    if response.headers.get("content-type") == "application/problem+json":
        raise LegworkError(Problem.from_dict(response.json()))
    # A proxy answered in the server's place.
    response.raise_for_status()
