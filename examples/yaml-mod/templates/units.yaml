guard:
  Copyright: Copyright 1997 Humongous Entertainment. All rights reserved.
  Version: 3.1
  Side: ARM
  Category: ARM NOTAIR NOTSUB
  FootprintX: 2
  FootprintZ: 2
  MaxSlope: 12
  MaxWaterDepth: 0
  SightDistance: 280

turret:
  $extends: guard
  Category: {$add: [WEAPON, GROUND]}
  BMcode: 0
  YardMap: oooo
  MaxDamage: 800
  BuildCostMetal: 200
  BuildCostEnergy: 1500
  BuildTime: 3000
  CanAttack: true
  FireStandOrders: true
  StandingFireOrder: 2
  ShootMe: true
  Corpse: hgturret_dead

# Goes after any unit or template in $extends.
veteran:
  Category: {$add: [LEVEL2]}
  MaxDamage: {$scale: 1.75}
  BuildCostMetal: {$scale: 2.2}
  BuildCostEnergy: {$scale: 2.2}
  BuildTime: {$scale: 2}
