MAX_HEAP_BYTES: int

def start(capacity: int) -> None: ...
def set_offsets(**offsets: int) -> None:
    """The fields of the Offsets struct."""
