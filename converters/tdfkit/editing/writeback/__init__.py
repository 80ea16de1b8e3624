"""The way of an edit back into the TDF or YAML that the user wrote."""
