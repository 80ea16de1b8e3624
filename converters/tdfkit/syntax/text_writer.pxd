import cython
from .entries cimport Entry, new_entry
from .shapes cimport Shape
from .nodes cimport NodeTable

cdef int BLANK_ROLE, CLOSE_ROLE, COMMENT, COMMENT_ROLE, EMPTY_LINE, FIELD, FIELD_ROLE, HEAD_ROLE, MAX_DEPTH, MORE_ROLE
cdef int OPEN_ROLE, RAW, ROLES, SECTION

@cython.locals(char=Py_UCS4)
cdef bint _is_word(str name) except -1
@cython.locals(char=Py_UCS4, last=Py_UCS4)
cdef bint _is_harmless(str value) except -1

@cython.final
cdef class TextWriter:
    cdef object rules, codec
    cdef public object style
    cdef bint is_acs, has_comments, keeps_shapes, joinable, in_line_comment, reads_utf8, has_encoding
    cdef readonly bint needs_check
    cdef str newline, line_end
    cdef list usual, parts, problems
    cdef public list printed
    cdef readonly Entry raw

    cdef void check(self) except *
    cdef str fragment(self, Entry entry, int depth)
    @cython.locals(text=str)
    cpdef bytes batch(self, list entries)
    @cython.locals(count=int, index=int, entry=Entry)
    cpdef Entry first_misread(self, NodeTable tree)
    cdef void refuse(self, Entry entry, str code, str message, str hint=*) except *
    @cython.locals(piece=int, shape=Shape)
    cdef Shape shape(self, str text, int role, int depth)
    cdef Shape regular(self, int role, int depth)
    cdef void begin(self, Shape shape, int depth) except *
    cdef void end(self, Shape shape, bint in_line_comment) except *
    @cython.locals(index=Py_ssize_t, entry=Entry)
    cdef void body(self, list entries, int depth) except *
    cdef void unread(self, Entry entry) except *
    @cython.locals(shape=Shape, name=str, value=str, between=str)
    cdef void field(self, Entry entry, int depth) except *
    @cython.locals(shape=Shape, children=list, lifted=Py_ssize_t)
    cdef void section(self, Entry entry, int depth) except *
    cdef void brace(self, Shape shape, int depth) except *
    cdef str name(self, Entry entry)
    cdef str unusual_value(self, Entry entry)
    cdef str value(self, Entry entry)
    cdef str respelt(self, str text)
    cdef str encodable(self, str text)
    @cython.locals(tree=NodeTable)
    cdef bint from_source(self, Entry entry, int role, int depth) except -1
    cdef bint shows_comment(self, Entry entry) except -1
    @cython.locals(text=str)
    cdef void comment_after(self, Entry entry, Shape shape) except *
    cdef bint opens_block(self, str text, Shape shape) except -1
    cdef void comment(self, Entry entry, str text, Shape shape, bint in_block) except *
    @cython.locals(block_stop=Py_ssize_t, searched=Py_ssize_t, entry=Entry, shape=Shape)
    cdef Py_ssize_t trivia(self, list entries, Py_ssize_t index, int depth) except -1
