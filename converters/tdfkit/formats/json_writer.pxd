import cython
from ..syntax.nodes cimport NodeTable
from ..syntax.outliner cimport flat_outline
from ..syntax.rows cimport Rows
from ..text.buffer cimport Buffer

cdef int COMMENT, EMPTY_LINE, FIELD, NONE, ROW_CLOSE, ROW_COMMENT, ROW_NAME, ROW_OPEN, ROW_QUOTED, ROW_SHAPE, ROW_TAG
cdef int ROW_VALUE, SECTION
cdef list _ESCAPES

@cython.locals(writer=_Writer)
cpdef bytes write_json(NodeTable tree)
@cython.locals(position=Py_ssize_t, byte=cython.uchar)
cpdef int add_escaped(Buffer out, bytes text, Py_ssize_t start, Py_ssize_t stop) except -1
@cython.locals(data=bytes)
cpdef int add_string(Buffer out, str text) except -1

@cython.final
cdef class _Writer:
    cdef Rows rows
    cdef object rules
    cdef bint is_acs
    cdef Buffer out

    @cython.locals(out=Buffer, key=str, before=bytes)
    cdef int settings(self, value) except -1
    cdef int member(self, bytes opening, int row, int slot) except -1
    cdef int optional(self, bytes opening, str text) except -1
    @cython.locals(rows=Rows, out=Buffer, line=bytes, kind=int)
    cdef int nodes(self, int row, int depth) except -1
