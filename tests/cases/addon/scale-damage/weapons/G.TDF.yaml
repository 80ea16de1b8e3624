G:
  $extends: EMG
  ID: 9
  DAMAGE: {$scale: 1.5}
