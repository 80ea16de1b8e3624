"""Keeps one comment on a pull request up to date."""

from typing import Any
from urllib.parse import quote

from .forge import Forge, ForgeError

COMMENT_CHARACTERS = 65_536

_GITHUB_ACTIONS_LOGIN = "github-actions[bot]"
_GITEA_ACTIONS_ID = -2  # Forgejo's too


def marker(name: str) -> str:
    """The hidden first line by which the comment is found again."""
    return f"<!-- tdfkit report {quote(name, errors='replace').replace('-', '%2D')} -->\n"


def publish(forge: Forge, repository: str, number: int, body: str, *, create: bool = True) -> str:
    """Post `body`, which begins with its marker, or put it in place of the earlier one. Says what was done."""
    issues = f"/repos/{quote(repository)}/issues"
    first_line = body.partition("\n")[0]
    marked = [
        comment
        for comment in forge.items(f"{issues}/{number}/comments")
        if isinstance(comment, dict) and str(comment.get("body")).startswith(first_line)
    ]
    # Anyone can copy the marker, and a token that may write can edit anyone's comment.
    me = _own_id(forge) if marked else None
    own = next((comment for comment in marked if _is_own(comment, me)), None)
    if own is None:
        if not create:
            return "not needed"
        posted = forge.call("POST", f"{issues}/{number}/comments", {"body": body})
        # An app's token cannot ask who it is, so only now do we know its earlier comment.
        me = _author(posted).get("id")
        own = next((comment for comment in marked if me is not None and _is_own(comment, me)), None)
        if own is None:
            return "created"
        forge.call("DELETE", f"{issues}/comments/{posted['id']}")
    if own["body"].replace("\r\n", "\n").strip() == body.strip():
        return "unchanged"
    forge.call("PATCH", f"{issues}/comments/{own['id']}", {"body": body})
    return "updated"


def _own_id(forge: Forge) -> object:
    """The token's user; None for a workflow's or an app's token, which has none."""
    try:
        user = forge.call("GET", "/user")
    except ForgeError as error:
        if error.status not in (401, 403, 404):
            raise
        return None
    return user.get("id") if isinstance(user, dict) else None


def _is_own(comment: dict[str, Any], me: object) -> bool:
    author = _author(comment)
    if me is not None:
        return bool(author.get("id") == me)
    return author.get("login") == _GITHUB_ACTIONS_LOGIN or author.get("id") == _GITEA_ACTIONS_ID


def _author(comment: Any) -> dict[str, Any]:
    user = comment.get("user") if isinstance(comment, dict) else None
    return user if isinstance(user, dict) else {}
