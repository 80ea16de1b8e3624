from .operations.build import build as build
from .operations.catalog import catalog as catalog
from .operations.convert import TdfkitWarning as TdfkitWarning
from .operations.convert import convert as convert
from .operations.convert_many import convert_many as convert_many
from .operations.diff import diff as diff
from .operations.explain import explain as explain
from .operations.importing import import_mod as import_mod
from .operations.init import init as init
from .operations.lint import lint as lint
from .operations.packing import pack as pack
from .operations.packing import unpack as unpack
from .storage.limits import Limits as Limits
from .storage.upload import Upload as Upload
from .syntax.parser import parse as parse
from .syntax.tree import Node as Node
from .syntax.tree import Tree as Tree
from .text.diagnostics import Diagnostic as Diagnostic
from .text.errors import InputError as InputError
from .text.errors import LimitError as LimitError
from .text.errors import TdfkitError as TdfkitError
from .text.errors import UsageError as UsageError

__version__: str
