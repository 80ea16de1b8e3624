$extends: scenery
kuid: <kuid:1:1000>  # your own user ID, then a number that you have not used
username: mytower
category-era: {$add: [2010s]}
mesh-table:
  default:
    mesh: tower.im
    auto-create: 1
