import cython
from .tree cimport Tree

cdef dict RULES

@cython.locals(tree=Tree)
cdef Tree _parse(bytes data, dialect, encoding, name, bint assumed)
