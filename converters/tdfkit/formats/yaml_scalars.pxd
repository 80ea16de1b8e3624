import cython

cdef frozenset _KEYWORDS
cdef int LONGEST_EXACT_NUMBER

cdef bint _is_printable(Py_UCS4 char) noexcept
@cython.locals(char=Py_UCS4)
cpdef str quoted(str text)
@cython.locals(length=Py_ssize_t, start=Py_ssize_t, point=Py_ssize_t, position=Py_ssize_t, whole=Py_ssize_t)
cdef bint _is_exact_number(str text) except -1
@cython.locals(first=Py_UCS4, last=Py_UCS4, char=Py_UCS4, is_word=bint, unlike_number=bint)
cdef bint _is_plain_text(str text) except -1
cpdef str text_scalar(str text)
cpdef str value_scalar(str text)
@cython.locals(char=Py_UCS4)
cpdef str flow_scalar(str text)
@cython.locals(char=Py_UCS4)
cpdef str comment_text(str text)
cpdef str read_comment_text(str text)
