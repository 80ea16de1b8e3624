import cython
from .entries cimport Entry, make_entry, new_entry, value_text
from .lines cimport Lines
from .nodes cimport Node, NodeTable
from .text_writer cimport TextWriter

cdef int FIELD, NAME_START, NAME_STOP, ODD, QUOTED, RAW, SECTION, TAG, VALUE_START, VALUE_STOP, _INDEXED_SIZE

@cython.final
cdef class _Edit:
    cdef public int owner, index, growth, start, stop
    cdef readonly bytes text
    cdef readonly list expected

@cython.final
cdef class _Insertion:
    cdef int parent, anchor
    cdef bint is_before
    cdef Entry entry
    cdef bytes text

@cython.final
cdef class ChangeSet:
    cdef readonly NodeTable tree
    cdef Lines lines
    cdef bytes newline
    cdef TextWriter writer, styled
    cdef dict values, names, removals, added, children
    cdef list insertions

    @cython.locals(tree=NodeTable, edit=_Edit, entry=Entry)
    cpdef rename(self, Node node, str name)
    @cython.locals(edit=_Edit)
    cpdef remove(self, Node node, bint comments=*)
    @cython.locals(tree=NodeTable)
    cpdef delete(self, Node parent, path)
    @cython.locals(edit=_Edit)
    cpdef bytes text_of(self, Node node)
    @cython.locals(edited=NodeTable, edit=_Edit, growth=int, offset=int)
    cpdef apply(self)
    cdef misread(self, _Edit edit)
    cdef int own(self, Node node) except -1
    @cython.locals(tree=NodeTable)
    cdef list named(self, int section, str name)
    cdef int pick(self, int section, str name, int kind) except -1
    @cython.locals(names=list, child=int)
    cdef tuple descend(self, int section, path)
    @cython.locals(entry=Entry)
    cdef void add_below(self, int section, list names, value, bint replaces) except *
    cdef void insert_entry(self, int parent, Entry entry, Node after, Node before) except *
    @cython.locals(tree=NodeTable, last=int, field=int, child=int, stop=int)
    cdef int last_child(self, int section, int kind) except -1
    @cython.locals(tree=NodeTable, entry=Entry, start=int, stop=int, text=str, edit=_Edit)
    cdef void change_value(self, int index, value) except *
    @cython.locals(tree=NodeTable)
    cdef (int, int) narrowed(self, int index, int start, int stop) except *
    cdef Entry located(self, Entry entry, int index)
    @cython.locals(tree=NodeTable)
    cdef str as_written(self, str text)
    cdef bytes encoded(self, str text)
    @cython.locals(edits=list, edit=_Edit, done=int, owner=int)
    cdef list collect(self)
    @cython.locals(data=bytes, pieces=list, edit=_Edit)
    cdef bytes splice(self, list edits, int start, int stop)
    @cython.locals(
        tree=NodeTable, lines=Lines, parent=int, anchor=int, entry=Entry, index=int, position=int, line=int, edit=_Edit,
        text=bytes,
    )
    cdef _Edit write_insertion(self, _Insertion insertion)
    cdef bytes write_text(self, _Insertion insertion, _Edit edit)
    @cython.locals(entry=Entry, writer=TextWriter)
    cdef bytes write_entry(self, _Insertion insertion, _Edit edit)
    @cython.locals(twin=Entry)
    cdef Entry prepared(self, Entry entry, int index)
    @cython.locals(tree=NodeTable, start=int, between=str, behind=str, lead=str)
    cdef str shape_like(self, int index, int depth)
    cdef TextWriter styled_writer(self)
