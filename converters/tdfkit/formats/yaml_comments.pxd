import cython
from ..syntax.entries cimport Entry, new_entry
from .yaml_scalars cimport read_comment_text

cdef int COMMENT, EMPTY_LINE

@cython.final
cdef class CommentFinder:
    cdef str text
    cdef Py_ssize_t position, empty_lines
    cdef Entry last
    cdef list ended

    @cython.locals(
        text=str, line_start=Py_ssize_t, position=Py_ssize_t, end=Py_ssize_t, has_content=bint, char=Py_UCS4,
        comment=str, owner=list,
    )
    cdef void read_gap(self, Py_ssize_t stop, list entries) except *
    cdef list owner(self, Py_ssize_t column, list entries)
    cdef void add_empty_lines(self, list entries) except *
    cdef void before_key(self, Py_ssize_t start, list entries) except *
