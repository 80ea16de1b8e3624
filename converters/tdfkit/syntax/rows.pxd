import cython
from ..text.buffer cimport Buffer
from .entries cimport Entry, new_entry

cdef int COMMENT, EMPTY_LINE, KIND_BITS, MAY_REPEAT, NONE, PIECE_SHIFT, ROLES, ROW, ROW_CLOSE, ROW_COMMENT, ROW_NAME
cdef int ROW_OPEN, ROW_QUOTED, ROW_SHAPE, ROW_TAG, ROW_VALUE, SECTION

@cython.final
cdef class Rows:
    cdef bytes text
    cdef list respelt
    cdef int text_size, count
    cdef Buffer shapes
    cdef object storage
    cdef int[::1] slots
    cdef dict sources
    cdef bint may_repeat

    @cython.locals(row=int)
    cdef int add(self, int kind, int piece) except -2
    cdef int put(self, Py_ssize_t row, int slot, int number) except -2
    cdef int get(self, Py_ssize_t row, int slot) except -2
    cdef int put_range(self, Py_ssize_t row, int slot, int start, int stop) except -2
    @cython.locals(data=bytes)
    cdef int put_text(self, int row, int slot, str text) except -2
    cdef int put_shape(self, int row, int slot, str shape) except -2
    cdef int finish(self) except -2
    cdef int kind(self, int row) except -2
    cdef int piece(self, int row) except -2
    cdef bint is_at(self, int row, int depth) except -1
    cdef bint is_trivia(self, int row) except -1
    cdef bint has_repeats(self, int section) except -1
    cdef str string(self, int row, int slot)
    @cython.locals(start=int)
    cdef str shape(self, int row, int slot)
    @cython.locals(data=bytearray, stop=int)
    cdef str shape_at(self, int start)
    @cython.locals(data=bytearray)
    cdef bint same_shape(self, int one, int other) except -1
    @cython.locals(levels=list, row=int, kind=int, depth=int, entry=Entry)
    cpdef list entries(self)
    @cython.locals(entry=Entry, row=int)
    cdef int add_entries(self, list entries, int depth) except -2

@cython.locals(rows=Rows)
cpdef Rows rows_of(list entries)
