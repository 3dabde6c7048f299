"""How the Flask app is served: the listening socket, gunicorn, uvicorn, and the front that shares out a worker."""
