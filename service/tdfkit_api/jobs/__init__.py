"""Runs a task in a process of its own, where it can be stopped and cannot block a worker's interpreter.

    worker thread (forking.py) --files--> runner (runner.py) --fork--> job (process.py) --reply--> worker thread

Files cross as descriptors, so none has a name and none is copied. Windows can do neither that nor fork, and uses
spawning.py instead.
"""
