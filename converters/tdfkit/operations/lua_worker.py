"""The entry to the Lua sandbox for a frozen executable, which has no Python to start but itself."""

__all__ = ["serve"]


def serve() -> None:
    """Run one game's Lua for the parent process, and exit."""
    from ..game.spring.defs.worker import main  # this loads the interpreter

    main()
