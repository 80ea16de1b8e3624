cdef Py_ssize_t EXCERPT_LENGTH

cpdef str excerpt(text)
