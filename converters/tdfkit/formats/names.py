"""Moved to syntax/names.py."""

from ..syntax.names import real_name as real_name
from ..syntax.names import repeat_number as repeat_number
