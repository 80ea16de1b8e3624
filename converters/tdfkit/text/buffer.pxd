import cython

cdef bint _IS_COMPILED
cdef Py_ssize_t _FIRST_CAPACITY, _SPILLED_AT

@cython.final
cdef class Buffer:
    cdef bytearray data
    cdef Py_ssize_t size
    cdef bint spills
    cdef object spilled

    cdef int add(self, bytes piece) except -1
    cdef int add_byte(self, unsigned char byte) except -1
    cdef int add_blanks(self, int count) except -1
    @cython.locals(size=Py_ssize_t, offset=Py_ssize_t, source=cython.p_char, target=cython.p_char)
    cdef int copy(self, bytes piece, Py_ssize_t start, Py_ssize_t stop) except -1
    cdef int make_room(self, Py_ssize_t count) except -1
    cdef object spill(self)
    cdef bytes finish(self)
