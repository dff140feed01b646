"""Mixed traffic under faults, on loopback, then a check of what is stored."""
