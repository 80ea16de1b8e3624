"""A client for the part of the REST API that GitHub, Gitea and Forgejo have in common."""

import json
import re
import time
from collections.abc import Callable, Iterator
from email.message import Message
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urljoin, urlsplit
from urllib.request import HTTPRedirectHandler, Request, build_opener

from tdfkit import __version__

_ATTEMPTS = 5
_TIMEOUT_SECONDS = 30
_LONGEST_WAIT_SECONDS = 300
_UNSTATED_WAIT_SECONDS = 60  # what GitHub asks for when it names no time
_MOST_PAGES = 200
_NEXT_PAGE = re.compile(r'<([^<>]+)>\s*;\s*rel="next"')


class ForgeError(Exception):
    """The forge refused or could not be reached. The text never holds the token."""

    def __init__(self, message: str, status: int = 0) -> None:
        super().__init__(message)
        self.status = status
        """The HTTP status of a refusal; 0 for anything else, a rate limit included."""
        self.is_wrong_address = status in (404, 405, 406, 410) or "check the API's address" in message


class _NoRedirects(HTTPRedirectHandler):
    """urllib would send the token to any host, and turn a POST into a GET."""

    def redirect_request(self, *args: Any, **kwargs: Any) -> None:
        return None


class Forge:
    """Sends the token only to the scheme, host and port of `api_url`."""

    def __init__(self, api_url: str, token: str, sleep: Callable[[float], None] = time.sleep) -> None:
        self._root = api_url.rstrip("/")
        self._token = token.strip()
        self._sleep = sleep
        self._opener = build_opener(_NoRedirects)
        if not re.fullmatch(r"https?://[^\s/@]+(/[!-~]*)?", self._root):
            raise ForgeError("the API's address must begin with https:// or http://, and hold no password")
        if not re.fullmatch(r"[!-~]+", self._token):
            raise ForgeError("the token is empty, or holds characters that no token has")

    def call(self, method: str, path: str, body: dict[str, str] | None = None) -> Any:
        return self._send(method, self._root + path, body)[0]

    def items(self, path: str) -> Iterator[Any]:
        """Every item of a list, page by page. Gitea and Forgejo send comments all at once, with no Link."""
        url = f"{self._root}{path}?per_page=100"
        for _ in range(_MOST_PAGES):
            page, headers = self._send("GET", url, None)
            if not isinstance(page, list):
                raise ForgeError("the forge did not answer with a list; check the API's address")
            yield from page
            following = _NEXT_PAGE.search(headers.get("Link", ""))
            if following is None:
                return
            url = self._at_home(urljoin(url, following[1]))
        raise ForgeError(f"the list has more than {_MOST_PAGES} pages")

    def _send(self, method: str, url: str, body: dict[str, str] | None) -> tuple[Any, Message]:
        headers = {
            "Accept": "application/json",
            "Authorization": f"token {self._token}",
            "Content-Type": "application/json",
            "User-Agent": f"tdfkit/{__version__}",
        }
        data = None if body is None else json.dumps(body).encode()
        reason = ""
        for attempt in range(_ATTEMPTS):
            try:
                request = Request(url, data, headers, method=method)
                with self._opener.open(request, timeout=_TIMEOUT_SECONDS) as answer:
                    return json.loads(answer.read() or "null"), answer.headers
            except HTTPError as refusal:
                reason = self._scrub(f"{refusal.code} {_message_of(refusal)}")[:300]
                if refusal.code in (301, 302, 307, 308):
                    url = self._at_home(urljoin(url, refusal.headers.get("Location", "")))
                    continue
                wait = _wait_for(refusal, reason, method, attempt)
                if wait is None:
                    raise ForgeError(f"the forge answered {reason}", refusal.code) from None
                if wait > _LONGEST_WAIT_SECONDS:
                    raise ForgeError(f"the forge's rate limit lasts for another {wait:.0f} s") from None
                if attempt + 1 < _ATTEMPTS:
                    self._sleep(wait)
            except json.JSONDecodeError:
                raise ForgeError("the answer is not JSON; check the API's address") from None
            except (OSError, HTTPException, ValueError) as error:
                raise ForgeError(self._scrub(f"the forge could not be reached: {error}")) from None
        raise ForgeError(f"after {_ATTEMPTS} tries the forge still answered {reason}")

    def _at_home(self, url: str) -> str:
        if urlsplit(url.lower())[:2] != urlsplit(self._root.lower())[:2]:
            raise ForgeError("the forge pointed to another address, to which the token is not sent")
        return url

    def _scrub(self, text: str) -> str:
        return text.replace(self._token, "***")


def _message_of(refusal: HTTPError) -> str:
    with refusal:
        try:
            return str(json.load(refusal)["message"])
        except (ValueError, LookupError, TypeError, OSError, HTTPException):
            return str(refusal.reason)


def _wait_for(refusal: HTTPError, reason: str, method: str, attempt: int) -> float | None:
    """Seconds until another try; None if that would not help."""
    headers = refusal.headers
    if refusal.code in (403, 429):
        if (after := headers.get("Retry-After", "")).isdecimal():
            return int(after)
        reset = headers.get("X-RateLimit-Reset", "")
        if headers.get("X-RateLimit-Remaining") == "0" and reset.isdecimal():
            return max(int(reset) - time.time(), 0) + 1
        if refusal.code == 429 or "rate limit" in reason.lower():
            return float(_UNSTATED_WAIT_SECONDS * 2**attempt)
    # A POST that failed on its way back may have made the comment.
    return float(2**attempt) if refusal.code in (502, 503, 504) and method != "POST" else None
