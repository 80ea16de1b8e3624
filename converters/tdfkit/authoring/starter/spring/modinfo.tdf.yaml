MOD:
  name: My mod
  shortname: mymod
  version: 0.1
  modtype: 1
