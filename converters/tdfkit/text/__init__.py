"""Text and what is wrong with it: encodings, spans, diagnostics and errors."""
