import cython
from ..syntax.entries cimport Entry
from ..syntax.names cimport mapping_key
from ..syntax.rows cimport Rows

cdef int COMMENT, EMPTY_LINE, NONE, ROW_CLOSE, ROW_NAME, ROW_OPEN, ROW_SHAPE, ROW_VALUE, SECTION
cdef list _HEX

@cython.locals(label=str, checksum=cython.ulong, number=Py_ssize_t)
cdef str _trivia_label(str comment, dict seen)
@cython.locals(index=Py_ssize_t, entry=Entry)
cdef Py_ssize_t _empty_lines_from(list entries, Py_ssize_t start) except -1
cpdef dict collect_exceptions(Rows rows, dict repeats)

@cython.final
cdef class _Collector:
    cdef Rows rows
    cdef dict repeats
    cdef bint may_end_empty

    @cython.locals(rows=Rows, seen=dict, comments=int, blanks=int, since_empty=int, ends_empty=bint, kind=int, following=int)
    cdef int children(self, int row, int depth, dict found) except -1
    @cython.locals(rows=Rows, inner=dict, following=int, after=int)
    cdef int section(self, int row, int depth, dict found) except -1
    @cython.locals(rows=Rows, kind=int, row=int)
    cdef str number(self, int first, int last, int depth, dict seen)
    cdef str key(self, int row)
    cdef spelling(self, int row)

@cython.locals(applied=list, index=Py_ssize_t, entry=Entry, children=list, inside=Py_ssize_t)
cpdef list apply_exceptions(list entries, dict exceptions, dict seen)
cdef str _text(object value)
cdef void _set_spelling(Entry entry, object spelling) except *
