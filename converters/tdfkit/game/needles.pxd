import cython

cdef Py_ssize_t PLACES

@cython.locals(bits=Py_ssize_t)
cdef Py_ssize_t place_of(bytes data, Py_ssize_t at) except -1

@cython.locals(index=Py_ssize_t, byte=int)
cdef bint stands_at(bytes needle, bytes data, Py_ssize_t start) except -1

@cython.final
cdef class Needles:
    cdef Py_ssize_t stride
    cdef dict pieces
    cdef bytes is_piece

    @cython.locals(found=set, is_piece=bytes, needle=bytes, stride=Py_ssize_t, at=Py_ssize_t, last=Py_ssize_t,
                   place=Py_ssize_t, offset=Py_ssize_t)
    cpdef set found_in(self, bytes data)
