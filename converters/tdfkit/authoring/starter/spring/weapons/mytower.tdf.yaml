MYTOWER_LASER:
  name: Picket laser
  weapontype: LaserCannon
  turret: true
  range: 320
  reloadtime: 0.8
  weaponvelocity: 900
  duration: 0.03
  areaofeffect: 8
  tolerance: 500
  DAMAGE:
    default: 55
