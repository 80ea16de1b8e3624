import cython
from ..syntax.entries cimport Entry

cdef int COMMENT, EMPTY_LINE, FIELD, SECTION
cdef str _AFTER_TEXT

@cython.locals(char=Py_UCS4)
cdef str _escaped(str text)
cdef void _write_text(str opening, str text, list parts) except *
@cython.locals(closing=str, field_after_text=str, opening=str, entry=Entry)
cdef void _write_nodes(list entries, str indent, object acs, list parts) except *
