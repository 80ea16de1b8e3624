UNITINFO:
  $extends: guard
  UnitName: HGWRIGHT
  Name: Wright
  Description: Builds the Guard's turrets
  Objectname: hgwright
  BMcode: 1
  Builder: true
  CanMove: true
  WorkerTime: 90
  BuildDistance: 60
  MaxVelocity: 1.1
  Acceleration: 0.1
  BrakeRate: 0.2
  TurnRate: 800
  MaxDamage: 500
  BuildCostMetal: 130
  BuildCostEnergy: 1900
  BuildTime: 5000
