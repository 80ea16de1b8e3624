import cython
from .scanner cimport Scanner

cdef int BLANK, EQUALS, FEED, FIELD, LINE_FEED, NAME_END, ODD, QUOTE, QUOTED, RETURN, SEMICOLON, SPACE

cdef class SpringScanner(Scanner):
    @cython.locals(kept=int, byte=int)
    cdef int statement(self, int start) except -2
    @cython.locals(stop=int, brace=int, flags=int)
    cdef int section(self, int start, int kept) except -2
    @cython.locals(
        like_comment=bint, name_stop=int, equals=int, kind=int, found=int, value_start=int, value_stop=int,
        semicolon=int, end=int, node=int,
    )
    cdef int field(self, int start, int kept, int first_byte) except -2
    @cython.locals(stop=int)
    cdef int closing_quote(self, int start) except -2
