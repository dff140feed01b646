"""What the client commands have in common."""
