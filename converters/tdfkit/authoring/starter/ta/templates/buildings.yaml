# Templates make no files. A unit takes one up with $extends.
building:
  # The game drops a unit that lacks this exact sentence, or whose Version is above 3.1.
  Copyright: Copyright 1997 Humongous Entertainment. All rights reserved.
  Version: 3.1
  Side: ARM
  Category: ARM NOTAIR NOTSUB
  BMcode: 0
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
  FireStandOrders: true
  StandingFireOrder: 2
  ShootMe: true
