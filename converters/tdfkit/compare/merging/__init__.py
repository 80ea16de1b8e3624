"""Three-way merge of one file, by the identity of its fields and sections."""
