import cython
from ..syntax.names cimport mapping_key
from ..syntax.nodes cimport NodeTable
from ..text.buffer cimport Buffer
from .json_writer cimport add_escaped, add_string

cdef int FIELD, NAME_START, NAME_STOP, NAMESAKES, ODD, QUOTED, RAW, SECTION, TAG, VALUE_START, VALUE_STOP

@cython.locals(writer=_Writer)
cpdef bytes write_plain_json(NodeTable tree)

@cython.final
cdef class _Writer:
    cdef NodeTable tree
    cdef bytes lower
    cdef bint is_acs, is_ascii
    cdef Buffer out

    @cython.locals(tree=NodeTable, out=Buffer, inner=bytes, opening=bytes, later=bytes, index=int, stop=int)
    cdef int section(self, int section, bytes line) except -1
    @cython.locals(tree=NodeTable, lower=bytes, start=int, stop=int, position=int)
    cdef int key(self, int index) except -1
    @cython.locals(tree=NodeTable, out=Buffer, start=int, stop=int)
    cdef void value(self, int index, bytes line) except *

@cython.locals(last_wins=bint, is_acs=bint, found=dict, uses=dict, index=int, stop=int, name=str, key=str)
cdef dict _members(NodeTable tree, int section)
cdef str _acs_value(NodeTable tree, int index)
