import cython
from .entries cimport Entry
from .names cimport split_repeat
from .scanner cimport Scanner

cdef int FIELD, KIND_MASK, NAME_START, NAME_STOP, ODD, QUOTED, RAW, SECTION, SLOTS, TAG, TAG_BITS, VALUE_START
cdef int VALUE_STOP, LONGEST_WORD, WORD_PLACES
cdef Py_ssize_t MAX_DOCUMENT_BYTES
cdef bytes BOM
cdef list ASCII, WORDS

@cython.final
cdef class Word:
    cdef bytes spelling
    cdef str text, key

cdef class NodeTable:
    cdef readonly bytes data
    cdef readonly str name
    cdef readonly object rules, codec
    cdef public bint ok
    cdef readonly bint bom, assumed, reads_utf8
    cdef readonly list notes
    cdef public object made_from
    cdef public list explained
    cdef object storage, _origin, _recovered
    cdef bint attached
    cdef int[::1] slots

    @cython.locals(idle=list, scanner=Scanner, start=int, invalid=int, notes=list)
    @cython.final
    cdef void scan(self, bytes data, rules, codec, name, bint assumed, bint recovering) except *
    @cython.locals(table=NodeTable)
    cpdef rescan(self, bytes data, bint recovering)
    @cython.locals(key=str, length=int, found=list, child=int, stop=int)
    @cython.final
    cdef list named(self, int section, str name)
    @cython.locals(last=int, found=int, index=int)
    @cython.final
    cdef int engine_choice(self, list namesakes, int kind) except -1
    @cython.locals(found=dict, child=int, stop=int)
    @cython.final
    cdef dict children_by_key(self, int section)
    @cython.locals(name=str, value=str)
    @cython.final
    cdef bint holds(self, int index, Entry entry) except -1
    @cython.final
    cdef str written_name(self, int index)
    @cython.final
    cdef str written_value(self, int index)
    @cython.final
    cdef inline str as_read(self, str text)
    cpdef Entry entry_at(self, int index)
    @cython.locals(entry=Entry, stop=int)
    cpdef diagnostic(self, int index, int offset, code, severity, message, hint)
    cpdef Node node(self, int index)
    @cython.final
    cdef void attach(self) except *
    @cython.final
    cdef inline int slot(self, Py_ssize_t index, int which) except -2
    @cython.final
    cdef inline int kind_at(self, int index) except -2
    @cython.final
    cdef int end_at(self, int index) except -2
    @cython.locals(start=int)
    @cython.final
    cdef int start_at(self, int index) except -2
    @cython.final
    cdef int after(self, int index) except -2
    @cython.locals(text=str)
    @cython.final
    cdef str text(self, int start, int stop)
    @cython.locals(data=bytes, length=Py_ssize_t, sample=Py_ssize_t, place=Py_ssize_t, word=Word, spelling=bytes)
    @cython.final
    cdef Word word(self, Py_ssize_t start, Py_ssize_t stop)
    @cython.locals(word=Word)
    @cython.final
    cdef str short_text(self, int start, int stop)
    @cython.final
    cdef str name_at(self, int index)
    @cython.locals(word=Word)
    @cython.final
    cdef str key_at(self, int index)
    @cython.final
    cdef str value_at(self, int index)
    @cython.locals(entry=Entry)
    cpdef tuple place(self, int index, int offset)

@cython.final
cdef class Node:
    cdef readonly NodeTable tree
    cdef readonly int index

    @cython.locals(tree=NodeTable, found=list, child=int, stop=int)
    cdef list children_but(self, int unwanted)
    @cython.locals(found=int)
    cdef Node pick(self, str name, int kind)
    @cython.locals(tree=NodeTable, values=dict, child=int, stop=int)
    cpdef dict values(self)
