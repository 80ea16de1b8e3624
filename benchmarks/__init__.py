"""Speed, beside peers and against larger inputs. Run with `make bench`."""
