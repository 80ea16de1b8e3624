"""`python -m tdfkit_api.openapi [FILE]` writes the document, by default to openapi/openapi.yaml."""

import sys

from tdfkit.operations.writing import write_atomically

from .spec import spec_as_yaml

write_atomically(sys.argv[1] if sys.argv[1:] else "openapi/openapi.yaml", spec_as_yaml().encode())
