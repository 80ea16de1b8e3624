MYTOWER_LASER:
  ID: 240  # must differ from that of every other weapon in the game
  name: Picket laser
  rendertype: 0
  lineofsight: true
  turret: true
  beamweapon: true
  range: 320
  reloadtime: 0.8
  weaponvelocity: 900
  duration: 0.03
  areaofeffect: 8
  tolerance: 500
  color: 232
  DAMAGE:
    default: 55
