import cython
from ..syntax.entries cimport Entry
from .pieces cimport Pieces

cdef int COMMENT, EMPTY_LINE, FIELD, SECTION
cdef str _AFTER_TEXT
cdef dict _UP_TO_VALUE

@cython.locals(parts=Pieces)
cpdef bytes write_json(outline)
@cython.locals(char=Py_UCS4, has_tab=bint)
cdef str _escaped(str text)
cdef str _up_to_value(str name)
cdef int _write_text(str opening, str text, Pieces parts) except -1
@cython.locals(closing=str, usual_opening=str, entry=Entry)
cdef void _write_nodes(list entries, str indent, object acs, Pieces parts) except *
