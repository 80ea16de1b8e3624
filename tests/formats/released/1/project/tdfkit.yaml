project: 1
dialect: ta
include: [README.txt]
exclude: ["*.psd"]
