"""How the WSGI app is served: the listening socket, gunicorn and its worker."""
