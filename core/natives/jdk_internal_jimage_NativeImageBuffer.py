from indybench.core.memory import raw
from indybench.core.natives._buffers import direct_buffer
from indybench.core.natives._registry import native
from indybench.core.runtime.loading import jdk_image
from indybench.core.runtime.model import Ref


@native("getNativeMap(Ljava/lang/String;)Ljava/nio/ByteBuffer;")
def get_native_map(path: str) -> Ref | None:
    """Lends the JDK's reader the VM's own mapping. It opens any other image itself."""
    image = jdk_image()
    if path != str(image.path):
        return None
    return direct_buffer(raw.address_of(image.data), len(image.data))
