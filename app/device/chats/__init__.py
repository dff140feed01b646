"""Past conversations with other assistants, read from their files and handed to memory."""
