import cython
from ..text.buffer cimport Buffer
from .nodes cimport NodeTable
from .rows cimport Rows
from .style cimport Style

cdef int BLANK_ROLE, CLOSE_ROLE, COMMENT, COMMENT_ROLE, EMPTY_LINE, FIELD, FIELD_ROLE, HEAD_ROLE, KIND_BITS, MAY_REPEAT
cdef int MORE_ROLE, NAME_START, NAME_STOP, NAMESAKES, NONE, ODD, OPEN_ROLE, PIECE_SHIFT, QUOTED, RAW, ROLES, ROW_CLOSE
cdef int ROW_COMMENT, ROW_NAME, ROW_OPEN, ROW_QUOTED, ROW_SHAPE, ROW_TAG, ROW_VALUE, SECTION, TAG, TAG_BITS
cdef int VALUE_START, VALUE_STOP

@cython.locals(outliner=_Outliner)
cpdef tuple flat_outline(NodeTable tree)
@cython.locals(returns=Py_ssize_t, feeds=Py_ssize_t, position=Py_ssize_t)
cpdef str newline_of(bytes data)

@cython.final
cdef class _Vote:
    cdef int shape, margin

@cython.final
cdef class _Outliner:
    cdef NodeTable tree
    cdef bytes data
    cdef object rules
    cdef Style style
    cdef Rows rows
    cdef Buffer shapes
    cdef list votes
    cdef bint is_acs, is_utf8, crlf, ended
    cdef int position, pending, pending_slot, pending_piece, pending_shape

    @cython.locals(blanks=int)
    cdef int run(self) except -1
    @cython.locals(tree=NodeTable, index=int, stop=int, kind=int)
    cdef int body(self, int section, int depth) except -1
    @cython.locals(position=int)
    cdef void put_span(self, int row, int slot, int start, int stop) except *
    cdef int begin_after_trivia(self, int row, int slot, int piece, int lead, int start) except -1
    @cython.locals(joins=bint)
    cdef int join_or_begin(self, int row, int slot, int piece, int lifted) except -1
    @cython.locals(
        tree=NodeTable, shapes=Buffer, start=int, tag=int, name_stop=int, end=int, value_start=int, value_stop=int,
        lead=int, piece=int, row=int,
    )
    cdef void field(self, int index, int depth) except *
    @cython.locals(tree=NodeTable, rows=Rows, core=str)
    cdef int unusual_field(self, int index, int row) except -1
    @cython.locals(tree=NodeTable, rows=Rows, start=int, end=int, lead=int, piece=int, row=int, core=str)
    cdef int section(self, int index, int depth) except -1
    @cython.locals(lead=int)
    cdef int brace(self, int row, int slot, int piece, int position) except -1
    @cython.locals(tree=NodeTable, quotes=bint)
    cdef bint is_spelt_plainly(self, int index, str name, str value, str core) except -1
    cdef int keep_source(self, int row, int start, int end) except -1
    @cython.locals(data=bytes, start=int, position=int, byte=int, piece=int)
    cdef int trivia(self, int stop, int depth) except -1
    @cython.locals(has_return=bint, stop=int)
    cdef int finish_line(self, int start, int line_feed) except -1
    @cython.locals(data=bytes, position=int)
    cdef int line_stop(self, int start, int stop) except -1
    @cython.locals(
        data=bytes, rows=Rows, start=int, is_block=bint, end=int, role=int, row=int, line_feed=int, looks_like_block=bint
    )
    cdef int comment(self, int gap, int marker, int stop, int depth) except -1
    cdef int begin(self, int row, int slot, int piece) except -1
    @cython.locals(piece=int, shape=int, vote=_Vote)
    cdef void finish(self) except *
    @cython.locals(rows=Rows, usual=dict, piece=int, vote=_Vote, row=int, tag=int)
    cdef int settle_style(self) except -1
    @cython.locals(shape=int, vote=_Vote)
    cdef int drop_if_usual(self, int row, int slot, int piece) except -1
