"""Lossless TDF and ACS text to and from JSON and YAML, and what a game makes of it.

__init__.pyi lists the public names. Each is imported on first use, so that converting one file does not pay
for loading the rest.
"""

import lazy_loader

__version__ = "0.1.0"
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
