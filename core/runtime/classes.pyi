from indybench.core.runtime.model import Ref

def hash_by_name(object: Ref, name: str) -> int:
    """Gives an object the identity hash that belongs to a name."""
