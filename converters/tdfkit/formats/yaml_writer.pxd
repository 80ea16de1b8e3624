import cython
from ..syntax.entries cimport Entry, new_entry
from ..syntax.names cimport mapping_key
from ..syntax.rows cimport Rows, rows_of
from ..text.buffer cimport Buffer
from .yaml_scalars cimport comment_text, flow_scalar, is_exact_number, is_plain_comment, is_plain_text, quoted, text_scalar

cdef int COMMENT, DIRECTIVE, EMPTY_LINE, FIELD, INDENT, LONGEST_ESCAPE, LONGEST_SIMPLE_KEY, NONE, RAW, ROW_COMMENT
cdef int ROW_NAME, ROW_QUOTED, ROW_TAG, ROW_VALUE, SECTION
cdef dict _FLOW_SCALARS

@cython.locals(writer=_Writer)
cpdef bytes write_rows(Rows rows, header, bint with_layout)
@cython.locals(entry=Entry, twin=Entry)
cdef list _with_spelt_directives(list entries)

@cython.final
cdef class _Writer:
    cdef Rows rows
    cdef bytes text
    cdef bint is_acs
    cdef Buffer out
    cdef dict repeats

    @cython.locals(row=int)
    cdef bint has_content(self, int section, int depth) except -1
    @cython.locals(rows=Rows, out=Buffer, uses=dict, row=int, kind=int)
    cdef int children(self, int section, int depth) except -1
    @cython.locals(text=bytes, start=int, stop=int, repeat=int, position=int, is_bare=bint)
    cdef int key(self, int row, int depth, dict uses) except -1
    @cython.locals(rows=Rows, text=bytes, start=int, stop=int)
    cdef void value(self, int row) except *
    @cython.locals(start=int, stop=int)
    cdef int comment(self, bytes marker, int row, int slot) except -1

cdef str _key(str key, int depth)
cdef str _acs_value(str value, bint is_string)
cdef int _write_flow(object value, Buffer out) except -1
@cython.locals(before=bytes, key=str, may_be_long=bint)
cdef int _write_pairs(dict pairs, bytes separator, Buffer out) except -1
@cython.locals(out=Buffer)
cpdef bytes layout_text(dict settings, dict exceptions)
cdef int _write_layout(dict settings, dict exceptions, Buffer out) except -1
@cython.locals(out=Buffer)
cpdef bytes write_plain_yaml(dict document, rules)
@cython.locals(key=str)
cdef int _write_plain(dict section, int depth, object acs, Buffer out) except -1
