import cython
from .nodes cimport NodeTable

cdef int SECTION, VALUE_START

@cython.final
cdef class Lines:
    cdef NodeTable tree
    cdef bytes data
    cdef int first
    cdef bint has_parents
    cdef object line_tail, comment_or_line_end
    cdef int[::1] parents

    @cython.locals(tree=NodeTable, section=int, node=int)
    cpdef int parent(self, int index) except -2
    @cython.locals(depth=int)
    cpdef int depth(self, int index) except -2
    @cython.locals(parent=int, node=int)
    cpdef int previous(self, int index) except -2
    cpdef int body_start(self, int section) except -2
    cpdef int blanks_start(self, int position) except -2
    cpdef bint begins_line(self, int position) except -1
    cpdef bytes tail(self, int position)
    cpdef int next_line(self, int position) except -2
