# Templates make no files. A unit takes one up with $extends.
building:
  Category: ARM NOTAIR NOTSUB
  FootprintX: 2
  FootprintZ: 2
  YardMap: oooo
  MaxSlope: 10
  MaxWaterDepth: 0
  MaxDamage: 600
  SightDistance: 250

turret:
  $extends: building
  Category: {$add: [WEAPON]}
  CanAttack: true
