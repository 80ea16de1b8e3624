gun:
  turret: true
  lineofsight: true
  range: 340
  reloadtime: 1
  weaponvelocity: 700
  areaofeffect: 8
  tolerance: 600
  DAMAGE:
    default: 60
    HGWRIGHT: 30  # builders are spared
