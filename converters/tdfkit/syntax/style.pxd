import cython

cdef int CLOSE_ROLE, COMMENT_ROLE, FIELD_ROLE, HEAD_ROLE, MORE_ROLE, NOTED_FIELD_ROLE, NOTED_HEAD_ROLE, OPEN_ROLE, ROLES

@cython.final
cdef class Style:
    cdef readonly object rules
    cdef public str newline, indent, braces
    cdef public bint bom, final_newline
    cdef public dict usual

    @cython.locals(depth=int, role=int, lead=str)
    cpdef str regular(self, int piece)
    @cython.locals(nested=str, brace=str)
    cpdef adopt(self, dict habits)
