import cython
from .entries cimport Entry, new_entry
from .nodes cimport NodeTable

cdef int BLANK_ROLE, CLOSE_ROLE, COMMENT, COMMENT_ROLE, EMPTY_LINE, FIELD, FIELD_ROLE, HEAD_ROLE, MORE_ROLE, NAME_START
cdef int NAME_STOP, ODD, OPEN_ROLE, QUOTED, RAW, ROLES, SECTION, TAG, TAG_BITS, VALUE_START, VALUE_STOP

@cython.final
cdef class _Habit:
    cdef int role, lead
    cdef str shape
    cdef list entries

@cython.final
cdef class _Outliner:
    cdef NodeTable tree
    cdef bytes data
    cdef object rules, style
    cdef bint is_acs, crlf, ended
    cdef int position, pending_piece
    cdef list habits
    cdef Entry pending
    cdef str pending_shape, last_lead, last_between, last_behind, last_shape

    cdef object run(self)
    @cython.locals(tree=NodeTable, index=int, stop=int, kind=int)
    cdef list body(self, int section, int depth, list entries)
    cdef Entry add(self, list entries, int kind, str value)
    cdef str lead_up_to(self, int stop, list entries, int depth)
    @cython.locals(
        tree=NodeTable, start=int, tag=int, end=int, lead=str, entry=Entry, value_start=int, value_stop=int, name_stop=int,
        between=str, behind=str, shape=str,
    )
    cdef void field(self, int index, int depth, list entries) except *
    @cython.locals(tree=NodeTable, start=int, end=int, lead=str, core=str, entry=Entry, children=list, brace=int)
    cdef void section(self, int index, int depth, list entries) except *
    @cython.locals(tree=NodeTable, quotes=bint)
    cdef bint is_spelt_plainly(self, Entry entry, int index, str shape) except -1
    cdef str keep_source(self, Entry entry, int start, int end, str core)
    @cython.locals(data=bytes, start=int, position=int, byte=int)
    cdef str trivia(self, int stop, list entries, int depth)
    @cython.locals(has_return=bint)
    cdef str line_tail(self, int start, int line_feed)
    @cython.locals(data=bytes, position=int)
    cdef int line_stop(self, int start, int stop) except -1
    @cython.locals(tree=NodeTable, is_block=bint, end=int, text=str, mark=str, pending=Entry, role=int, line_feed=int)
    cdef int comment(self, str gap, int start, int stop, list entries, int depth) except -1
    cdef void begin(self, Entry entry, int role, int depth, str shape) noexcept
    @cython.locals(entry=Entry, piece=int, habit=_Habit, shape=str)
    cdef void finish(self, str tail) except *
    @cython.locals(habit=_Habit, entry=Entry, usual=str, piece=int)
    cdef void settle_style(self) except *
    cdef bint is_never_generated(self, _Habit habit) except -1
