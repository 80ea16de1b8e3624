return {name="Mission"}
