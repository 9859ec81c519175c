"""`sarkad serve`: Voila, the routes, the kernels and the relay for phones."""
