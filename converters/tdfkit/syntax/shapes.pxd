import cython

@cython.final
cdef class Shape:
    cdef readonly int lifted
    cdef readonly bint joins, pads, has_quotes, forces_line_comment, has_line_end, joinable
    cdef readonly str lead, before, between, behind, gap, tail, line_end
