- id: tdfkit-lint
  name: tdfkit lint
  description: Checks each changed TDF, FBI, OTA, SMD and GUI file by itself, also as YAML.
  entry: tdfkit lint
  language: python
  files: (?i)\.(tdf|fbi|ota|smd|gui)(\.ya?ml)?$
- id: tdfkit-lint-mod
  name: tdfkit lint (whole mod)
  description: Checks the whole mod, references included. Give its folder in args.
  entry: tdfkit lint
  args: [.]
  language: python
  pass_filenames: false
  always_run: true
- id: tdfkit-lint-trainz
  name: tdfkit lint (Trainz)
  description: Checks each changed Trainz config.txt.
  entry: tdfkit lint --dialect trainz
  language: python
  files: (?i)(^|/)config\.txt$
