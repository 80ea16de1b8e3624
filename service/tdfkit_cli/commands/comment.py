"""tdfkit comment"""

import os
import posixpath
import re
import shlex
from typing import Any
from urllib.parse import urlsplit

import click

from tdfkit import Diagnostic, UsageError
from tdfkit.operations.diff import Report, diff, render_diff
from tdfkit.operations.opening import ReadOptions
from tdfkit.operations.review import FAIL_LEVELS, annotations, code

from .. import options
from ..console import print_diagnostics, say, write_output
from ..review import git, workflow
from ..review.comment import COMMENT_CHARACTERS, marker, publish
from ..review.forge import Forge, ForgeError

_NOT_MERGED = (
    "> This could not be merged with its target, so what the target has changed since is not checked.\n\n"
)


@click.command("comment")
@click.argument("versions", metavar="[OLD NEW]", nargs=-1)
@click.option("--target", metavar="BRANCH", help="The branch that the pull request goes into.")
@click.option("--head", metavar="REV", help="The pull request's last commit. By default HEAD.")
@click.option(
    "--path", type=options.PATH, default="", metavar="FOLDER", help="The mod, from the top of the repository."
)
@click.option("--remote", default="origin", show_default=True, help="Where to fetch the target from.")
@click.option("--api-url", envvar="GITHUB_API_URL", help="https://api.github.com, or https://HOST/api/v1.")
@click.option("--repo", envvar="GITHUB_REPOSITORY", metavar="OWNER/NAME", help="The repository on the forge.")
@click.option("--pr", type=click.IntRange(1), metavar="NUMBER", help="The pull request.")
@click.option("--rest-url", metavar="URL", help="Where the whole report is, for a comment that is cut.")
@click.option("--post/--no-post", default=True, help="With --no-post, print the comment instead.")
@click.option("--optional", is_flag=True, help="Only warn if the comment cannot be posted, as from a fork.")
@click.option(
    "--fail-on", type=click.Choice(FAIL_LEVELS, case_sensitive=False), default="never", show_default=True
)
@click.option("-o", "--output", type=options.PATH, metavar="FILE", help="Also write the whole report here.")
@options.reading
def command(versions: tuple[str, ...], path: str, **how: Any) -> None:
    """Post the diff on a pull request, and update that comment on later runs.

    Without OLD and NEW, compares the target branch with what it becomes once the pull request is merged. The
    token is read from TDFKIT_TOKEN. In a GitHub, Gitea or Forgejo workflow, the rest is known without options.
    """
    event = workflow.pull_request()
    how["pr"] = how["pr"] or event.number
    if how["post"] and not (
        how["api_url"] and how["pr"] and re.fullmatch(r"[\w.-]+/[\w.-]+", how["repo"] or "")
    ):
        raise click.UsageError("Name the pull request with --api-url, --repo OWNER/NAME and --pr.")
    if len(versions) not in (0, 2):
        raise click.UsageError("Give both OLD and NEW, or neither.")
    folder = posixpath.normpath("/" + path.replace("\\", "/")).strip("/")
    reading = {key: how[key] for key in ReadOptions.__optional_keys__ if how.get(key) not in (None, {})}
    if versions:
        old, new = labels = versions
        again, warnings = ["diff", old, new], []
    else:
        target = how["target"] or event.target
        if not target:
            raise click.UsageError(
                "Name the branch that the pull request goes into with --target, or give OLD NEW."
            )
        merge = git.merge(how["remote"], target, how["head"] or event.head or "HEAD", event.target_commit)
        old, new = _sources(merge, folder)
        # The merged tree exists only here, so the report names the commits that readers have.
        labels = tuple(f"git:{commit[:12]}:{folder}".rstrip(":") for commit in (merge.before, merge.head))
        again, warnings = ["diff", *labels], merge.warnings
        if merge.after != merge.head:
            again = [
                "comment",
                "--no-post",
                f"--target={target}",
                f"--head={merge.head[:12]}",
                "--output=report.md",
            ]
            again += [f"--path={folder}"] if folder else []
    print_diagnostics(warnings)

    report = diff(old, new, **reading)
    report.old, report.new = labels
    rest = f"For all of it, run {code(shlex.join(['tdfkit', *again]))}."
    if how["output"]:
        write_output(render_diff(report, "markdown"), how["output"], inputs=[old, new, how["base"]])
    if summary := os.environ.get("GITHUB_STEP_SUMMARY"):
        workflow.write_summary(summary, report, rest)
    if os.environ.get("GITHUB_ACTIONS") and report.introduced:
        write_output(annotations(report, old, new, **reading), None)
    else:
        print_diagnostics(report.introduced)

    if url := how["rest_url"] or (summary and workflow.run_url()):
        rest = f"The rest is in [the full report](<{url}>). {rest}"
    top = marker(folder)
    if any(found.code == "not-merged" for found in warnings):
        top += _NOT_MERGED
    body = top + render_diff(report, "markdown", limit=COMMENT_CHARACTERS - 1 - len(top), rest=rest)
    if how["post"]:
        _post(body, report, how)
    else:
        write_output(body, None)
    if report.fails(how["fail_on"]):
        say(f"The change introduces findings at the level {how['fail_on']} or above.")
        raise SystemExit(1)


def _sources(merge: git.Merge, folder: str) -> tuple[str, str]:
    old, new = (git.source_at(commit, folder) for commit in (merge.before, merge.after))
    if not (old or new):
        raise UsageError(Diagnostic("not-found", "error", "neither version has this folder", folder))
    return old or git.empty_source(), new or git.empty_source()


def _post(body: str, report: Report, how: dict[str, Any]) -> None:
    # A pull request that leaves the game's data alone gets no comment, unless an earlier one is now stale.
    findings = any(found.code != "no-files" for found in report.introduced)
    worth_saying = report.changes or report.unreadable or findings or report.formatting_only or report.moved
    try:
        if not (token := workflow.token_for(how["api_url"])):
            raise ForgeError("TDFKIT_TOKEN is not set")
        done = publish(Forge(how["api_url"], token), how["repo"], how["pr"], body, create=bool(worth_saying))
    except ForgeError as error:
        hint = _advice(error, how["api_url"])
        fault = Diagnostic("no-comment", "error", f"the comment was not posted: {error}", hint=hint)
        if not how["optional"]:
            raise UsageError(fault) from None
        print_diagnostics([fault._replace(severity="warning")])
    else:
        say(f"Comment {done}.")


def _advice(error: ForgeError, api_url: str) -> str:
    address = urlsplit(api_url)
    if "scope" in str(error):
        return "On Gitea and Forgejo, the token needs the scope write:issue."
    if error.is_wrong_address and "/api/" not in address.path and not address.netloc.startswith("api."):
        return "The API's address ends with /api/v1 on Gitea and Forgejo, and is https://api.github.com on GitHub."
    if error.status == 404:
        return "Check --repo and --pr, and that the token may read this repository."
    return "The token must be allowed to write pull requests; a fork's is not." if error.status == 403 else ""
