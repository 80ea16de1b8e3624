import cython
from ..syntax.entries cimport Entry, new_entry
from ..text.origins cimport Origin
from ..syntax.names cimport is_directive, real_name, repeat_number

cdef int COMMENT, DIRECTIVE, EMPTY_LINE, FIELD, MAX_DEPTH, MAX_NOTES, RAW, SECTION
cdef dict _NODES

@cython.final
cdef class PathOrigin(Origin):
    cdef object parents
    cdef list keys

@cython.final
cdef class _Reader:
    cdef PathOrigin origin
    cdef list duplicates
    cdef object rules
    cdef bint is_acs

    @cython.locals(entry=Entry)
    cdef Entry member(self, int kind, Entry parent, key, int depth)
    @cython.locals(members=dict)
    cdef dict unique(self, Entry entry, pairs)
    @cython.locals(place=Entry, index=Py_ssize_t)
    cdef list nodes(self, Entry parent, nodes, int depth, Py_ssize_t first)
    @cython.locals(members=dict, needed=tuple, attributes=dict)
    cdef Entry node(self, Entry entry, pairs, int depth)
    @cython.locals(entries=list, seen=dict, entry=Entry)
    cdef list plain_members(self, Entry parent, tuple pairs, int depth)
    cdef void plain_value(self, Entry entry, value) except *
