import cython
from ..syntax.entries cimport Entry
from ..syntax.names cimport mapping_key
from .pieces cimport Pieces
from .yaml_scalars cimport comment_text, flow_scalar, quoted, text_scalar, value_scalar

cdef int COMMENT, DIRECTIVE, EMPTY_LINE, FIELD, RAW, LONGEST_ESCAPE, LONGEST_SIMPLE_KEY

cdef dict _FLOW_SCALARS, _SPELLINGS

@cython.locals(lines=Pieces)
cpdef bytes write_yaml(outline, bint with_layout=*)
@cython.locals(lines=Pieces)
cpdef bytes layout_text(dict settings, dict exceptions)
cdef tuple _spell(str name)
cdef str _key(str key, str indent)
@cython.locals(entry=Entry)
cdef bint _has_content(list entries) except -1
@cython.locals(latest=dict, entry=Entry, earlier=Entry, spellings=tuple, folded=str, key=str, end=str, children=list)
cdef void _write_entries(list entries, str indent, bint is_acs, Pieces lines) except *
cdef int _write_line(str indent, str key, str value, str end, Pieces lines) except -1
cdef str _acs_value(str value, bint is_string)
cdef void _write_flow(object value, Pieces lines) except *
@cython.locals(before=str, key=str, may_be_long=bint)
cdef void _write_pairs(dict pairs, str separator, Pieces lines) except *
cdef void _write_layout(dict settings, dict exceptions, Pieces lines) except *
@cython.locals(key=str)
cdef void _write_plain(dict section, str indent, object acs, Pieces lines) except *
