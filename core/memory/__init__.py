"""Raw memory: the layout of objects, frames and code, the heap and its collector."""
