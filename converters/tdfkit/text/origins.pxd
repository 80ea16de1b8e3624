import cython

cdef Py_ssize_t STRIDE, SHOWN_BYTES

@cython.locals(count=cython.ushort, byte=cython.uchar)
cdef Py_ssize_t _line_feeds(bytes data) except -1

cdef class Origin:
    cdef public str name

    cpdef Py_ssize_t line(self, Py_ssize_t offset) except -1
    cpdef tuple locate(self, Py_ssize_t offset)
    cpdef span(self, Py_ssize_t start, Py_ssize_t stop)

cdef class TextOrigin(Origin):
    cdef readonly object text, codec
    cdef bytes data
    cdef Py_ssize_t last_offset, last_line
    cdef list marks
    cdef dict starts

    @cython.locals(data=bytes, marks=list, known=Py_ssize_t, line=Py_ssize_t)
    cpdef Py_ssize_t line(self, Py_ssize_t offset) except -1
    @cython.locals(start=Py_ssize_t)
    cdef Py_ssize_t line_start(self, Py_ssize_t line, Py_ssize_t offset) except -1
    cdef str excerpt(self, Py_ssize_t start, Py_ssize_t stop)
    @cython.locals(line=Py_ssize_t, start=Py_ssize_t, stop=Py_ssize_t, text=str, width=Py_ssize_t)
    cpdef tuple locate(self, Py_ssize_t offset)
    cpdef span(self, Py_ssize_t start, Py_ssize_t stop)

cdef class DecodedOrigin(TextOrigin):
    cdef bytes raw
    cdef list raw_starts

    cpdef span(self, Py_ssize_t start, Py_ssize_t stop)
    cpdef Py_ssize_t byte_offset(self, Py_ssize_t offset) except -1
