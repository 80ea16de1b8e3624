"""Takes a request to an endpoint from its query string to its reply."""

from wsgiref.types import WSGIEnvironment

from tdfkit.storage.archives import is_archive
from tdfkit.storage.names import split_document_name
from tdfkit.storage.upload import Upload

from .access import check_key
from .endpoints import Endpoint
from .jobs.client import Jobs
from .observer import REQUEST_ID, UPLOADED
from .problems import problem_for
from .queries import read_query
from .replies import JSON, Reply
from .settings import Settings
from .tasks.order import Order
from .uploads import receive

_FORMAT_OF_TYPE = {
    JSON: "json",
    "application/yaml": "yaml",
    "application/x-yaml": "yaml",
    "text/yaml": "yaml",
}


class Dispatcher:
    """Answers for a small document on the spot, and makes a job of anything else."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._limits = settings.limits
        self._jobs = Jobs(settings)

    def answer(self, endpoint: Endpoint, environ: WSGIEnvironment) -> Reply:
        """The result, or else the problem."""
        try:
            return self._answer(endpoint, environ)
        except Exception as error:
            return problem_for(error, environ[REQUEST_ID])

    def _answer(self, endpoint: Endpoint, environ: WSGIEnvironment) -> Reply:
        """Nothing of the body is read before the key and the options have passed."""
        check_key(environ, self._settings.api_keys)
        options = read_query(endpoint.query, environ.get("QUERY_STRING", ""))
        name = options.get("name", "")
        declared = _FORMAT_OF_TYPE.get(environ.get("CONTENT_TYPE", "").partition(";")[0].lower())
        if declared and not split_document_name(name)[1]:
            options = {"source": declared, **options}
        files: dict[str, Upload] = {}
        try:
            size = receive(environ, endpoint.parts, name, self._settings.max_upload_bytes, files)
            environ[UPLOADED] = size
            order = Order(options, files, self._limits)
            if endpoint.in_place_bytes and size <= endpoint.in_place_bytes and not _can_expand(order):
                return endpoint.task(order)
            client = environ.get("gunicorn.socket")
            return self._jobs.run(endpoint.task, order, size, environ[REQUEST_ID], client)
        finally:
            for upload in files.values():
                upload.file.close()


def _can_expand(order: Order) -> bool:
    """Whether the work may be far more than the size suggests: an archive, or YAML with aliases."""
    for name, file in order.files.values():
        form = order.options.get("source") or (name and split_document_name(name)[1])
        if (form == "yaml" and b"*" in file.read()) or is_archive(file, name):  # is_archive rewinds
            return True
    return False
