"""Speed and memory over HTTP, beside the first release and as a scope grows."""
