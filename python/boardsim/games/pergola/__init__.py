"""All that Python knows of Pergola."""
