"""Small integers shared by the compiled modules, each of which keeps its own C copy of those it imports."""

# Classes of bytes, as bits.
BLANK = 1  # space and tab
LINE_FEED = 2
RETURN = 4
FEED = 8  # vertical tab and form feed
EQUALS = 16
SEMICOLON = 32
SLASH = 64
HIGH = 128  # beyond ASCII
NAME_END = 256  # ]
QUOTE = 512
OPEN_BRACE = 1024
CLOSE_BRACE = 2048
CLASS_BITS = 12

# A node of the tree is SLOTS integers. A section's VALUE_START is its opening brace, and its VALUE_STOP is the
# number of the node after its last descendant. TAG holds the node's end above TAG_BITS, then ODD, then its kind.
SLOTS = 5
NAME_START = 0
NAME_STOP = 1
VALUE_START = 2
VALUE_STOP = 3
TAG = 4
TAG_BITS = 4
ODD = 4  # the text needs the dialect's cleaning, or breaks its rules
QUOTED = 8  # of a field
NAMESAKES = 8  # of a section: two of its children may have one name
KIND_MASK = 3

# Kinds of node, and of entry in an outline. RAW runs to the end of the file.
FIELD = 0
SECTION = 1
RAW = 2
COMMENT = 3
EMPTY_LINE = 4
DIRECTIVE = 5

# The pieces that a style lays out. A piece with a comment after it is the role that follows its own.
FIELD_ROLE = 0
NOTED_FIELD_ROLE = 1
HEAD_ROLE = 2
NOTED_HEAD_ROLE = 3
OPEN_ROLE = 4
CLOSE_ROLE = 5
COMMENT_ROLE = 6
MORE_ROLE = 7  # a block comment's later lines
BLANK_ROLE = 8
ROLES = 9

# A row of a flat outline (rows.py) is ROW integers. A name, a value and a comment each take two: a start and a stop.
ROW = 8
ROW_TAG = 0  # its piece above PIECE_SHIFT, then two flags, then its kind
ROW_NAME = 1
ROW_VALUE = 3  # or the text of a comment
ROW_OPEN = 3  # a section has the shapes of its braces in place of a value
ROW_CLOSE = 4
ROW_COMMENT = 5  # on the same line
ROW_SHAPE = 7
KIND_BITS = 7
ROW_QUOTED = 8
MAY_REPEAT = 16
PIECE_SHIFT = 5
NONE = -1

MAX_DEPTH = 100
MAX_DOCUMENT_BYTES = 100 * 1024 * 1024  # a node's end must fit above TAG_BITS
FORM_GROWTH = 8  # how many times larger than a limit on text its JSON or YAML may be
MAX_NOTES = 1000
