import cython

@cython.locals(found=list, note=tuple)
cpdef list explain(tree)
