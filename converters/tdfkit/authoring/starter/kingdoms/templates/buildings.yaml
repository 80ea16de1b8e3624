# Templates make no files. A section takes one up with $extends.
building:
  side: ARA
  footprintx: 2
  footprintz: 2
  yardmap: oooo
  maxdamage: 2000
  sightdistance: 300
