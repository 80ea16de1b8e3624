import cython
from ..syntax.entries cimport Entry, new_entry
from ..syntax.names cimport is_directive, real_name, repeat_number, suffix_start
from .yaml_comments cimport CommentFinder

cdef int DIRECTIVE, FIELD, MAX_DEPTH, MAX_NOTES, RAW, SECTION
cdef object AliasEvent, MappingEndEvent, MappingStartEvent, ScalarEvent, SequenceEndEvent, SequenceStartEvent

cdef class EventReader:
    cdef str text
    cdef readonly object origin
    cdef object next_event, layout
    cdef CommentFinder comments
    cdef dict anchors
    cdef Py_ssize_t expansion, last_stop, closed_at
    cdef Entry layout_entry
    cdef list unsettled, like_tdf, duplicates, warnings

    @cython.locals(entries=list, seen=dict, merges=list, key=str, entry=Entry)
    cdef list mapping(self, int depth)
    @cython.locals(entry=Entry)
    cdef Entry key(self, str key, Py_ssize_t start, Py_ssize_t stop, bint is_plain, list entries)
    cdef int note_key(self, str key, Entry entry, dict seen) except -1
    cdef int settle(self, outline) except -1
    @cython.locals(value=str)
    cdef int check_plain(self, Entry entry, Py_ssize_t end) except -1
    @cython.locals(expansion=Py_ssize_t)
    cdef void value(self, Entry entry, event, list entries, int depth) except *
    @cython.locals(text=str, end=Py_ssize_t)
    cdef void scalar(self, Entry entry, event, list entries) except *
    cdef Py_ssize_t block_end(self, Py_ssize_t end) except -1
    @cython.locals(items=list, index=Py_ssize_t)
    cdef object plain_data(self, event, int depth)
