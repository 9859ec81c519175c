"""`sarkad serve`: Voila, the routes, the kernels and the relay for phones."""

# One for each open page, unless --max-kernels says otherwise.
MOST_KERNELS = 20
