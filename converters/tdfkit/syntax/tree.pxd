import cython

cdef int FIELD, KIND_MASK, NAME_START, NAME_STOP, ODD, QUOTED, RAW, SECTION, SLOTS, TAG, TAG_BITS, VALUE_START
cdef int VALUE_STOP, LONGEST_WORD, WORD_PLACES
cdef list ASCII, WORDS

@cython.final
cdef class Word:
    cdef bytes spelling
    cdef str text, key

@cython.final
cdef class Tree:
    cdef readonly bytes data
    cdef readonly str name
    cdef readonly object rules, codec
    cdef readonly bint ok, bom, assumed
    cdef readonly list notes
    cdef public list made_from
    cdef object storage, _origin
    cdef list _diagnostics
    cdef bint attached
    cdef int[::1] slots

    cpdef Node node(self, int index)
    cdef void attach(self) except *
    cdef inline int slot(self, Py_ssize_t index, int which) except -2
    cdef inline int kind_at(self, int index) except -2
    cdef int end_at(self, int index) except -2
    @cython.locals(bracketed=bint)
    cdef int start_at(self, int index) except -2
    cdef int after(self, int index) except -2
    @cython.locals(text=str)
    cdef str text(self, int start, int stop)
    @cython.locals(data=bytes, length=Py_ssize_t, sample=Py_ssize_t, place=Py_ssize_t, word=Word, spelling=bytes)
    cdef Word word(self, Py_ssize_t start, Py_ssize_t stop)
    @cython.locals(word=Word)
    cdef str short_text(self, int start, int stop)
    cdef str name_at(self, int index)
    @cython.locals(word=Word)
    cdef str key_at(self, int index)
    cdef str value_at(self, int index)
    cpdef tuple place(self, int index, int offset)

@cython.final
cdef class Node:
    cdef readonly Tree tree
    cdef readonly int index

    @cython.locals(tree=Tree, found=list, child=int, stop=int)
    cdef list children_but(self, int unwanted)
    @cython.locals(tree=Tree, key=str, length=int, one_namespace=bint, found=int, child=int, stop=int, child_kind=int)
    cdef Node pick(self, str name, int kind)
    @cython.locals(tree=Tree, values=dict, child=int, stop=int)
    cpdef dict values(self)
