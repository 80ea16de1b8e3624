import cython

cdef int LONGEST_SUFFIX

@cython.locals(position=Py_ssize_t)
cpdef Py_ssize_t suffix_start(str key) except -2
cpdef str mapping_key(str name, int repeat)
cpdef bint is_directive(str key) except -1
@cython.locals(start=Py_ssize_t, name=str)
cpdef str real_name(str key)
@cython.locals(start=Py_ssize_t)
cpdef int repeat_number(str key) except -1
@cython.locals(start=Py_ssize_t)
cpdef tuple split_repeat(str key)
