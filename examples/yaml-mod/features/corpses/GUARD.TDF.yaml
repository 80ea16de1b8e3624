hgturret_dead:
  description: Wreckage
  object: hgturret_dead
  footprintx: 2
  footprintz: 2
  blocking: true
  reclaimable: true
  metal: 140
  damage: 600
  featuredead: hgturret_heap

hgturret_heap:
  $extends: hgturret_dead
  $remove: [featuredead]
  description: Rubble
  object: hgturret_heap
  blocking: false
  metal: {$scale: 0.5}
