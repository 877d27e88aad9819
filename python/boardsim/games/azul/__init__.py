"""All that Python knows of Azul."""
