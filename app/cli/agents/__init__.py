"""The commands that wire memory into an agent."""
