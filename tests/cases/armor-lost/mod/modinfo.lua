return {name="Otter"}
