"""Programs that open the stores: the server, a worker, backup and doctor."""
