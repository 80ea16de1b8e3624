import cython
from ..syntax.tree cimport Tree
from ..syntax.names cimport mapping_key

cdef int FIELD, QUOTED, SECTION, TAG

cpdef dict plain(Tree tree)
@cython.locals(found=dict, uses=dict, index=int, stop=int, kind=int, key=str, name=str)
cdef dict _section(Tree tree, int section, bint last_wins, bint is_acs)
cdef str _acs_value(Tree tree, int index)
