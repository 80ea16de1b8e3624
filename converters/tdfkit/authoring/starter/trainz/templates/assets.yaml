# Templates make no files. A config takes one up with $extends.
scenery:
  kind: scenery
  trainz-build: 3.5
  category-class: BU
  category-era: [1990s, 2000s]
  category-region: "00"
  thumbnails:
    0:
      image: thumbnail.jpg
      width: 240
      height: 180
