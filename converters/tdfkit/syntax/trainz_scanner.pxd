import cython
from .scanner cimport Scanner

cdef int BLANK, CLOSE_BRACE, FIELD, LINE_FEED, ODD, OPEN_BRACE, QUOTE, QUOTED, RETURN, SEMICOLON, SPACE, LINE_END

cdef class TrainzScanner(Scanner):
    cdef void scan(self, int position) except *
    cdef int next_statement(self, int position) except -2
    @cython.locals(byte=int)
    cdef int statement(self, int start) except -2
    cdef int past_comments(self, int position, bint noting) except -2
    @cython.locals(name_stop=int, flags=int, value_start=int, brace=int)
    cdef int entry(self, int start, int kept) except -2
    @cython.locals(position=int, byte=int)
    cdef bint is_valid_key(self, int start, int stop) except -1
    @cython.locals(stop=int, many_lines=bint, after=int)
    cdef int string(self, int flags, int start, int name_stop, int quote, int kept) except -2
    @cython.locals(value_start=int, stop=int)
    cdef int bare_value(self, int flags, int start, int name_stop) except -2
    cdef bint is_digits(self, int start, int stop) except -1
