"""The rules that belong to one engine. `tdfkit.dialects` names the module of each."""
