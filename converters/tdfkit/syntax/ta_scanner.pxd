import cython
from .scanner cimport Scanner

cdef int BLANK, CLOSE_BRACE, EQUALS, FIELD, HIGH, LINE_FEED, NAME_END, ODD, OPEN_BRACE, QUOTE, RETURN, SEMICOLON, SLASH
cdef int SPACE, STRAY, UNUSUAL_IN_VALUE

cdef class TaScanner(Scanner):
    cdef bint met_comment

    @cython.locals(nul=int)
    cdef void scan(self, int position) except *
    cdef void stop_reading(self, int position, int kept) except *
    @cython.locals(kept=int, byte=int)
    cdef int statement(self, int start) except -2
    @cython.locals(after=int)
    cdef int delimiter(self, int position, int wanted) except -2
    @cython.locals(hashed=int, stop=int, brace=int, first=int, last=int, odd=int)
    cdef int section(self, int start, int kept) except -2
    cdef bytes name_of(self, int node)
    @cython.locals(
        name_stop=int, equals=int, in_name=int, in_value=int, value_start=int, value_stop=int, semicolon=int, odd=int,
        node=int,
    )
    cdef int field(self, int start, int kept) except -2
