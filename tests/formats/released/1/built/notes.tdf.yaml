Not compiled.
