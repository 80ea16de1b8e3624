import cython

cdef size_t _RING, _LONGEST_COPY

@cython.locals(view="unsigned char[::1]", index=Py_ssize_t)
cpdef bytes decipher(bytes data, size_t key, size_t offset)

@cython.locals(view="const unsigned char[::1]", index=Py_ssize_t, total=size_t)
cpdef size_t checksum(bytes data) except? 0

@cython.locals(view="unsigned char[::1]", index=Py_ssize_t)
cpdef bytes scramble(bytes data)

@cython.locals(view="unsigned char[::1]", index=Py_ssize_t)
cpdef bytes unscramble(bytes data, size_t start)

@cython.locals(
    source="const unsigned char[::1]", target="unsigned char[::1]",
    read=size_t, length=size_t, written=size_t, end=size_t, stop=size_t,
    flags=size_t, word=size_t, distance=size_t,
)
cpdef bytes unpack_lz77(bytes data, size_t size)
