dialect: ta
