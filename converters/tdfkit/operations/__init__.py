"""The public functions, one module each. The API and the command line only translate to and from these."""
