import cython

cdef object _NOWHERE
cdef bint _IS_COMPILED

@cython.final
cdef class Entry:
    cdef public int kind, repeat
    cdef public int offset, key_stop, value_start, stop
    cdef public bint quoted
    cdef public str name, value, comment, shape, open_shape, close_shape, source
    cdef public list children, items
    cdef public object origin

    cdef void reset(self, int kind, str name, str value) noexcept
    cpdef take_place(self, Entry other)
    @cython.locals(twin=Entry)
    cpdef Entry copy(self)

@cython.locals(entry=Entry)
cpdef Entry new_entry(int kind, str name, str value)
cpdef str value_text(value)
@cython.locals(entry=Entry)
cpdef Entry make_entry(str key, value)
