"""HTTP requests that name the client, retry, and fail with a plain message."""

import os
import string
import time
from collections.abc import Callable
from email.utils import parsedate_to_datetime
from typing import TypeVar
from urllib.parse import quote

import httpx
from tenacity import RetryCallState, Retrying, retry_if_exception, stop_after_attempt, wait_exponential

from finvec import __version__
from finvec.errors import FinvecError
from finvec.io.addresses import public
from finvec.progress import log

Answer = TypeVar("Answer")
TRIES = 6
TRIES_UNANSWERED = 2
"""For a server that never answers: with the time-outs below, being offline shows within 30 seconds."""
CONNECT_SECONDS, PAGE_SECONDS, LONGEST_WAIT_SECONDS = 4, 8, 600
GONE = (httpx.codes.NOT_FOUND, httpx.codes.GONE)
_BACK_OFF = wait_exponential(multiplier=0.5)


class NotFoundError(FinvecError):
    """The server has no such file."""


class ForbiddenError(FinvecError):
    """The server refuses to give the file."""


def client(read_seconds: float) -> httpx.Client:
    """Wikimedia refuses clients that do not name themselves and a contact. A header holds ASCII only."""
    contact = quote(os.environ.get("FINVEC_CONTACT", "https://github.com/search?q=finvec"), string.punctuation + " ")
    headers = {"User-Agent": f"finvec/{__version__} ({contact})", "Accept-Encoding": "identity"}
    timeout = httpx.Timeout(read_seconds, connect=CONNECT_SECONDS)
    return httpx.Client(headers=headers, follow_redirects=True, timeout=timeout)


def _is_temporary(error: BaseException) -> bool:
    if isinstance(error, httpx.HTTPStatusError):
        return error.response.status_code == httpx.codes.TOO_MANY_REQUESTS or error.response.is_server_error
    return isinstance(error, httpx.TransportError)


def _failure(state: RetryCallState) -> BaseException | None:
    return state.outcome.exception() if state.outcome else None


def _retry_after(error: BaseException | None) -> float:
    """The seconds that the server asked us to wait."""
    asked = error.response.headers.get("Retry-After", "") if isinstance(error, httpx.HTTPStatusError) else ""
    try:
        return float(asked) if asked.isdigit() else parsedate_to_datetime(asked).timestamp() - time.time()
    except ValueError:
        return 0


def _wait(state: RetryCallState) -> float:
    return min(max(_BACK_OFF(state), _retry_after(_failure(state))), LONGEST_WAIT_SECONDS)


def _refusal(url: str, answer: httpx.Response) -> FinvecError:
    message = f"{public(url)}: the server answered {answer.status_code} {answer.reason_phrase}."
    if answer.status_code == httpx.codes.FORBIDDEN:
        return ForbiddenError(f"{message} Check the address: the file may be missing, or need a login.")
    return NotFoundError(message) if answer.status_code in GONE else FinvecError(message)


def retried(url: str, attempt: Callable[[], Answer], has_answered: bool = False) -> Answer:
    """Repeat `attempt` with back-off. A server that `has_answered` before gets more patience."""

    def stop(state: RetryCallState) -> bool:
        error = _failure(state)
        log.info("%s: %s", public(url), public(str(getattr(error, "response", None) or error)))
        silent = isinstance(error, httpx.ConnectError | httpx.TimeoutException | httpx.ProxyError)
        return stop_after_attempt(TRIES_UNANSWERED if silent and not has_answered else TRIES)(state)

    try:
        return Retrying(retry=retry_if_exception(_is_temporary), wait=_wait, stop=stop, reraise=True)(attempt)
    except httpx.HTTPStatusError as error:
        raise _refusal(url, error.response) from None
    except httpx.InvalidURL:  # its message may quote a part of a password
        raise FinvecError(f"{public(url)}: not a valid address. In a password, write / as %2F and # as %23.") from None
    except httpx.HTTPError as error:
        cause = public(str(error)) or type(error).__name__
        raise FinvecError(f"{public(url)}: cannot be reached ({cause}).") from None


def get_text(url: str) -> str | None:
    """A small page, or None if the server has no such page."""

    def attempt() -> str | None:
        with client(PAGE_SECONDS) as session:
            response = session.get(url)
            return None if response.status_code in GONE else response.raise_for_status().text

    return retried(url, attempt)
