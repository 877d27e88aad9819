"""Single games as plain data, with every outcome of chance."""
