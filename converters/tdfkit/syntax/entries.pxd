import cython

cdef object _NOWHERE
cdef bint _IS_COMPILED

@cython.final
cdef class Entry:
    cdef public int kind, repeat
    cdef public Py_ssize_t offset
    cdef public bint quoted
    cdef public str name, value, comment, shape, open_shape, close_shape, source
    cdef public list children, items
    cdef public object origin

    cdef void reset(self, int kind, str name, str value) noexcept
    @cython.locals(twin=Entry)
    cpdef Entry copy(self)

@cython.locals(entry=Entry)
cpdef Entry new_entry(int kind, str name, str value)
