import cython

cdef Py_ssize_t BATCH

@cython.final
cdef class Pieces:
    cdef list pending
    cdef Py_ssize_t count
    cdef object written

    cdef int add(self, str text) except -1
    cpdef bytes finish(self)
