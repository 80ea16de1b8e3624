"""Jobs without fork, for Windows: one helper process runs them in turn, and is replaced if one takes too long."""

import multiprocessing
import os
import shutil
import signal
import socket
import tempfile
import threading
from contextlib import ExitStack, chdir, suppress
from multiprocessing.connection import Connection

from tdfkit import Upload

from ..bases import open_bases
from ..replies import Reply
from ..settings import Settings
from ..tasks.inputs import Task, TaskInput
from .execution import BUSY, DIED, execute, out_of_time


class SpawningJobs:
    """For one person's use: there is one queue, and no limit on memory."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._turn = threading.Lock()
        self._start_helper()

    def run(
        self, task: Task, given: TaskInput, size: int, request_id: str, client: socket.socket | None
    ) -> Reply:
        """Copy the uploads to a private folder, and wait for the helper's reply."""
        with ExitStack() as stack:
            if not self._turn.acquire(timeout=self._settings.max_queue_seconds):
                raise BUSY
            stack.callback(self._turn.release)
            folder = stack.enter_context(
                tempfile.TemporaryDirectory(prefix="tdfkit-job-", ignore_cleanup_errors=True)
            )
            for part, upload in given.files.items():
                upload.file.seek(0)
                with open(os.path.join(folder, part), "wb") as copy:
                    shutil.copyfileobj(upload.file, copy)
            names = {part: upload.name for part, upload in given.files.items()}
            return self._ask_helper((task, given.options, names, folder, request_id))

    def _ask_helper(self, job: object) -> Reply:
        failure = DIED
        if not self._helper.is_alive():
            self._start_helper()
        with suppress(EOFError, OSError):
            self._requests.send(job)
            self._replies.recv()  # the job has begun: a new helper's start-up does not count against its time
            if self._replies.poll(self._settings.max_job_seconds):
                reply: Reply = self._replies.recv()
                return reply
            failure = out_of_time(self._settings)
        self._helper.kill()
        self._helper.join()
        raise failure

    def _start_helper(self) -> None:
        context = multiprocessing.get_context("spawn")
        requests, self._requests = context.Pipe(duplex=False)
        self._replies, replies = context.Pipe(duplex=False)
        with requests, replies:
            self._helper = context.Process(
                target=_serve, args=(requests, replies, self._settings), daemon=True
            )
            self._helper.start()


def _serve(requests: Connection, replies: Connection, settings: Settings) -> None:
    """The helper's loop. It ends when the server has gone."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server, which then ends this process
    open_bases(settings)
    with suppress(EOFError, BrokenPipeError):
        while True:
            task, options, names, folder, request_id = requests.recv()
            replies.send(None)
            with chdir(folder), ExitStack() as stack:
                files = {
                    part: Upload(name, stack.enter_context(open(part, "rb"))) for part, name in names.items()
                }
                reply = execute(task, TaskInput(options, files, settings), request_id)
                if not isinstance(reply.body, bytes):
                    reply = reply._replace(body=stack.enter_context(reply.body).read())
            replies.send(reply)
