import cython
from .nodes cimport NodeTable

@cython.final
cdef class Tree(NodeTable):
    pass
