import cython

cdef frozenset _KEYWORDS
cdef bytes _BYTE_CLASSES
cdef int BEGINS_KEYWORD, BEGINS_WORD, COLON, CONTROL, LONGEST_EXACT_NUMBER, NOT_IN_COMMENT, NOT_IN_NUMBER, WIDE

cdef bint _is_printable(Py_UCS4 char) noexcept
@cython.locals(char=Py_UCS4)
cpdef str quoted(str text)
@cython.locals(digits=Py_ssize_t, point=Py_ssize_t, position=Py_ssize_t, whole=Py_ssize_t)
cpdef bint is_exact_number(bytes text, Py_ssize_t start, Py_ssize_t stop) except -1
@cython.locals(last=int, first_digit=int, byte=int, classes=int, position=Py_ssize_t, is_word=bint, may_be_keyword=bint)
cpdef bint is_plain_text(bytes text, Py_ssize_t start, Py_ssize_t stop) except -1
@cython.locals(data=bytes)
cpdef str text_scalar(str text)
@cython.locals(data=bytes)
cpdef str value_scalar(str text)
@cython.locals(position=Py_ssize_t)
cpdef bint is_plain_comment(bytes text, Py_ssize_t start, Py_ssize_t stop) except -1
@cython.locals(char=Py_UCS4)
cpdef str flow_scalar(str text)
@cython.locals(char=Py_UCS4)
cpdef str comment_text(str text)
cpdef str read_comment_text(str text)
