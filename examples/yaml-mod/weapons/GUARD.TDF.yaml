HG_LASER:
  $extends: gun
  ID: 230
  name: Lance beam
  beamweapon: true
  duration: 0.04

HG_HEAVY_LASER:
  $extends: HG_LASER
  ID: 231
  name: Long Lance beam
  range: {$scale: 1.25}
  DAMAGE:
    default: {$scale: 2.5}  # the entry for HGWRIGHT stays

HG_FLAK:
  $extends: gun
  ID: 232
  name: Flak burst
  toairweapon: true
  reloadtime: {$scale: 0.5}
  areaofeffect: 96

HG_MORTAR:
  $extends: gun
  $remove: [lineofsight]
  ID: 233
  name: Mortar shell
  ballistic: true
  range: 620
  reloadtime: 4
  weaponvelocity: 320
  DAMAGE:
    $remove: [HGWRIGHT]
    default: 210
