"""Getting results: the command line, tools, discovery, counting and timing."""
