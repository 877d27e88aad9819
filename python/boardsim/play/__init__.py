"""The one way in which games get played: setups in, sums out, on threads or a cluster."""
