"""The commands for logins, people, scopes, settings and the server's state."""
