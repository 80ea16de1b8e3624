"""Takes a request to an endpoint from its query string to its reply."""

import threading
from collections.abc import Mapping
from contextlib import nullcontext
from typing import Any
from wsgiref.types import WSGIEnvironment

from tdfkit import Upload
from tdfkit.operations.messages import excerpt
from tdfkit.operations.opening import is_archive, split_document_name

from .access import check_key
from .bases import open_bases
from .endpoints import Endpoint
from .jobs.execution import Jobs
from .monitoring import REQUEST_ID, UPLOADED
from .problems import HttpError
from .queries import read_query
from .replies import JSON, Reply
from .settings import Settings
from .tasks.inputs import TaskInput
from .uploads import receive

_FORMAT_OF_TYPE = {
    JSON: "json",
    **dict.fromkeys(("application/yaml", "application/x-yaml", "text/yaml"), "yaml"),
}


class Dispatcher:
    """Runs the task for a small document in the request's thread, and any other as a job."""

    def __init__(self, settings: Settings, jobs: Jobs) -> None:
        self._settings = settings
        self._jobs = jobs
        self._bases = open_bases(settings)
        self._base_lock = threading.Lock()  # an open game fills its caches without locks

    def answer(self, endpoint: Endpoint, environ: WSGIEnvironment) -> Reply:
        """Nothing of the body is read before the key and the options have passed."""
        check_key(environ, self._settings.api_keys)
        options = self._read_options(endpoint, environ)
        files: dict[str, Upload] = {}
        try:
            limit = self._settings.max_upload_bytes
            size = environ[UPLOADED] = receive(environ, endpoint.parts, options.get("name", ""), limit, files)
            if "base" in options and "base" in files:
                raise HttpError(
                    400, "bad-part", "the request has both a part 'base' and the parameter 'base'"
                )
            given = TaskInput(options, files, self._settings)
            if endpoint.inline_bytes and size <= endpoint.inline_bytes and not self._needs_limits(given):
                with self._base_lock if "base" in options else nullcontext():
                    return endpoint.task(given)
            return self._jobs.run(
                endpoint.task, given, size, environ[REQUEST_ID], environ.get("gunicorn.socket")
            )
        finally:
            for upload in files.values():
                upload.file.close()

    def _read_options(self, endpoint: Endpoint, environ: WSGIEnvironment) -> Mapping[str, Any]:
        options = read_query(endpoint.query, environ.get("QUERY_STRING", ""))
        if "base" in options and options["base"] not in self._bases:
            message = f"this server holds no base game named {excerpt(options['base'])}"
            held = f"it holds {', '.join(self._bases)}" if self._bases else "send the game as the part 'base'"
            raise HttpError(400, "no-such-base", message, held)
        declared = _FORMAT_OF_TYPE.get(environ.get("CONTENT_TYPE", "").partition(";")[0].lower())
        if declared and not split_document_name(options.get("name", ""))[1]:
            return {"source": declared, **options}
        return options

    def _needs_limits(self, given: TaskInput) -> bool:
        """Whether the work may be far more than the size suggests: pictures, Lua, an archive, or YAML's aliases."""
        options = given.options
        if options.get("pictures") or (
            "base" in options and self._bases[options["base"]].dialect == "spring"
        ):
            return True
        for name, file in given.files.values():
            form = options.get("source") or (name and split_document_name(name)[1])
            has_alias = form == "yaml" and b"*" in file.read()
            if has_alias or name.lower().endswith(".lua") or is_archive(file, name):  # is_archive rewinds
                return True
        return False
