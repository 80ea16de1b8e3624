import cython

cdef Py_ssize_t BATCH

@cython.final
cdef class Pieces:
    cdef list pending
    cdef object written

    cdef void add(self, str text) except *
    cpdef bytes finish(self)
