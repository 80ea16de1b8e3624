import cython

cdef int BLANK, CLASS_BITS, CLOSE_BRACE, EQUALS, FEED, FIELD, HIGH, KIND_MASK, LINE_FEED, MAX_DEPTH, MAX_NOTES, NAME_END, NAME_START
cdef int NAME_STOP, NAMESAKES, ODD, OPEN_BRACE, QUOTE, RAW, RETURN, SECTION, SEMICOLON, SLASH, SLOTS, TAG, TAG_BITS, VALUE_START
cdef int VALUE_STOP, REUSED_NODES, MAX_FLOOR, ENDS_PLAIN_NAME, ENDS_PLAIN_VALUE
cdef unsigned int[256] CLASSES
cdef unsigned int HASH_SEED

cdef class Scanner:
    cdef bint one_namespace, failed, comments_close
    cdef int capacity, count, depth, end, size, kept, hash, byte, noted_comment, floor, spaces
    cdef object storage
    cdef int[::1] slots, hashes, table, parents, children
    cdef bytes data
    cdef list notes

    cdef void reset(self, bytes data) except *
    cdef void stop_at(self, int end) except *
    cdef void scan(self, int position) except *
    cdef int next_statement(self, int position) except -2
    @cython.locals(after=int)
    cdef int past_trivia(self, int position) except -2
    cdef int statement(self, int start) except -2
    cdef int line_end(self, int position) except -2
    @cython.final
    cdef inline int kind_of(self, int node) except -2
    cdef object finish(self)
    cdef bint is_reusable(self) noexcept
    @cython.locals(data=bytes, size=size_t, position=Py_ssize_t)
    @cython.final
    cdef inline int until(self, int start, int stop) except -2
    @cython.locals(data=bytes, size=size_t, position=Py_ssize_t)
    @cython.final
    cdef inline int past(self, int start, int classes) except -2
    cdef int back(self, int start, int position, int classes) except -2
    @cython.locals(found=int, position=int)
    cdef int classes_in(self, int start, int stop) except -2
    @cython.locals(size=size_t, mixed=cython.uint, classes=cython.uint, position=Py_ssize_t)
    @cython.final
    cdef inline int name_until(self, bytes data, int start, int stop) except -2
    @cython.final
    cdef inline int at(self, int position) except -2
    @cython.locals(start=int, name_stop=int, equals=int, value_start=int, semicolon=int)
    cdef int plain_lines(self, int position) except -2
    @cython.locals(second=int)
    cdef int comment_end(self, int position) except -2
    @cython.locals(position=int, hides_lines=bint)
    @cython.final
    cdef inline int line_comment_end(self, int start) except -2
    @cython.locals(node=int, base=Py_ssize_t)
    @cython.final
    cdef inline int add(self, int kind, int name_start, int name_stop, int value_start, int value_stop, int end) except -2
    @cython.locals(node=int, hashes=cython.int[::1])
    cdef void grow(self) except *
    @cython.locals(section=int)
    cdef bint open(self, int flags, int name_start, int name_stop, int brace, int kept) except -1
    @cython.locals(section=int, children=int)
    cdef void close(self, int end) except *
    cdef int close_brace(self, int position, int kept) except -2
    cdef void end_of_text(self, int kept) except *
    cdef void note(self, str code, int node, int offset, int other) except *
    cdef int give_up(self, int kept) except -2
    cdef void fail(self, str code, int offset, int kept) except *
    @cython.final
    cdef inline int next_sibling(self, int node) except -2
    @cython.locals(node=int, bits=int, size=int, place=int, earlier=int, flags=int, floor=int)
    cdef void note_repeats(self, int section, int children) except *
    @cython.locals(kind=int)
    cdef bint same_name(self, int first, int second) except -1
    cdef bytes name_of(self, int node)
    @cython.locals(position=int)
    cdef void note_value(self, int node, int start, int stop, int found) except *
