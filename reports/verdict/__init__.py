"""The gate's verdict for people and for CI systems. `words` has what all the outputs say."""
