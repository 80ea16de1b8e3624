import cython
from .scanner cimport Scanner

@cython.final
cdef class Recovery:
    cdef Scanner scanner
    cdef bytes data
    cdef bint is_acs, values_wrap
    cdef list faults
    cdef int quiet_at
    cdef set braceless

    @cython.locals(scanner=Scanner)
    cpdef run(self, int position)
    @cython.locals(scanner=Scanner)
    cdef int mend(self, int start) except -2
    @cython.locals(scanner=Scanner)
    cdef int mend_head(self, int start, int name_start) except -2
    @cython.locals(scanner=Scanner)
    cdef int mend_field(self, int start) except -2
    @cython.locals(scanner=Scanner)
    cdef int mend_acs(self, int start) except -2
    @cython.locals(scanner=Scanner)
    cdef void close_sections(self) except *
    @cython.locals(scanner=Scanner)
    cdef set inner_names(self, list unclosed)
    @cython.locals(scanner=Scanner)
    cdef int first_sibling(self, int section, set inner_names) except -2
