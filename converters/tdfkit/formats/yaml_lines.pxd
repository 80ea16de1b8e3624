import cython
from ..syntax.entries cimport Entry
from .yaml_events cimport EventReader

cdef int DIRECTIVE, FIELD, LONGEST_SIMPLE_KEY, MAX_DEPTH, RAW, SECTION

@cython.final
cdef class LineReader(EventReader):
    cdef str lines, scalar_text
    cdef Py_ssize_t stop, start, column
    cdef object exceptions
    cdef readonly object outline
    cdef dict top_keys, top_trivia

    @cython.locals(entry=Entry)
    cdef int take_layout(self) except -1
    cpdef list batch(self, Py_ssize_t size)
    @cython.locals(entries=list, lines=str, start=Py_ssize_t, stop=Py_ssize_t, key=str, entry=Entry)
    cdef list block(self, int depth, Py_ssize_t indent, dict seen, Py_ssize_t until)
    @cython.locals(lines=str, start=Py_ssize_t, stop=Py_ssize_t, is_empty=bint, is_braces=bint)
    cdef void line_value(self, Entry entry, Py_ssize_t colon_end, int depth, Py_ssize_t indent) except *
    @cython.locals(lines=str, char=Py_UCS4, is_word=bint, is_number=bint, position=Py_ssize_t, stop=Py_ssize_t)
    cdef Py_ssize_t scalar_stop(self, Py_ssize_t start) except -1
    @cython.locals(lines=str, position=Py_ssize_t, has_escape=bint)
    cdef Py_ssize_t quoted_stop(self, Py_ssize_t start) except -1
    @cython.locals(lines=str, position=Py_ssize_t)
    cdef Py_ssize_t line_end(self, Py_ssize_t stop) except -1
    @cython.locals(lines=str, position=Py_ssize_t)
    cdef void find_key(self, Py_ssize_t line_start) except *

@cython.locals(char=Py_UCS4)
cdef bint _has_only_ordinary(str text) except -1
