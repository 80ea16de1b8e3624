"""Runs a task in a process of its own, where it can be stopped and cannot hold a worker's interpreter.

    worker thread (client.py) --files--> runner (runner.py) --fork--> job (process.py) --reply--> worker thread

Files cross as descriptors, so none has a name and none is copied.
"""
