EMG:
  $extends: EMG
  range: 999
