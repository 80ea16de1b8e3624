"""The records of Cavedog's HPI archives. Integers are little-endian."""

from struct import Struct

MAGIC = b"HAPI"
VERSION_1, VERSION_2 = 0x10000, 0x20000
NAME_ENCODING = "cp1252"
STORED, LZ77, ZLIB = 0, 1, 2

CHUNK_MARK = b"SQSH"
CHUNK_SIZE = 65536
CHUNK = Struct("<4sBBBIII")  # mark, 2, method, scrambled, payload length, unpacked length, checksum

V1_HEADER = Struct("<4sIIII")  # magic, version, end of the directory, key, root node
V1_NODE = Struct("<II")  # entry count, entries
V1_ENTRY = Struct("<IIB")  # name, node or file record, is a folder
V1_FILE = Struct("<IIB")  # data, unpacked size, method
V1_TRAILER = b"Copyright 1997 Cavedog Entertainment"

V2_HEADER = Struct("<4sIIIIIII")  # magic, version, directory and its length, names and theirs, data, trailer
V2_FOLDER = Struct("<IIIII")  # name, subfolders and their count, files and their count
V2_FILE = Struct("<IIIIII")  # name, data, unpacked size, packed size (0: stored), date, checksum
