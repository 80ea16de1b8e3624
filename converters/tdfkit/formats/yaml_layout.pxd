import cython
from ..syntax.entries cimport Entry
from ..syntax.names cimport mapping_key

cdef int COMMENT, EMPTY_LINE, SECTION
cdef list _HEX

@cython.locals(label=str, checksum=cython.ulong, number=Py_ssize_t)
cdef str _label(Entry entry, dict seen)
cdef object _spelling(Entry entry)
@cython.locals(index=Py_ssize_t, entry=Entry)
cdef Py_ssize_t _empty_lines_from(list entries, Py_ssize_t start) except -1
@cython.locals(children=list, entry=Entry)
cdef bint _may_end_empty(Entry section) except -1
@cython.locals(found=dict, numbered_kinds=int, seen=dict, entry=Entry, index=Py_ssize_t, inner=dict)
cpdef dict collect_exceptions(list entries)
@cython.locals(found=dict)
cdef dict _section_exceptions(Entry section, Py_ssize_t empty_lines_after)
@cython.locals(applied=list, index=Py_ssize_t, entry=Entry, children=list, inside=Py_ssize_t)
cpdef list apply_exceptions(list entries, dict exceptions)
cdef str _text(object value)
cdef void _set_spelling(Entry entry, object spelling) except *
