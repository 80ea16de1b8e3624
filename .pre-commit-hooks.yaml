- id: tdfkit-lint
  name: tdfkit lint
  description: Checks what is new in each changed TDF, FBI, OTA, SMD and GUI file by itself, also as YAML.
  entry: tdfkit lint
  args: [--since, HEAD]
  language: python
  files: (?i)\.(tdf|fbi|ota|smd|gui)(\.ya?ml)?$
- id: tdfkit-lint-mod
  name: tdfkit lint (whole mod)
  description: Checks what is new in the whole mod, references included.
  entry: tdfkit lint
  args: [--since, HEAD, .]
  language: python
  pass_filenames: false
  always_run: true
- id: tdfkit-lint-trainz
  name: tdfkit lint (Trainz)
  description: Checks what is new in each changed Trainz config.txt.
  entry: tdfkit lint --dialect trainz
  args: [--since, HEAD]
  language: python
  files: (?i)(^|/)config\.txt$
