"""banz memory: long-term memory for AI agents."""
