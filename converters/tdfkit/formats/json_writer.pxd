import cython
from ..syntax.entries cimport Entry

cdef int COMMENT, EMPTY_LINE, FIELD, SECTION

@cython.locals(char=Py_UCS4)
cdef str _escaped(str text)
cdef str _optional(str name, str text)
@cython.locals(separator=str, later=str, entry=Entry, extras=str, name=str, value=str, kind=str)
cdef void _write_nodes(list entries, str indent, object acs, list parts) except *
