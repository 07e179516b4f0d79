from indybench.core.natives._registry import native
from indybench.core.runtime import host


@native("isPreviewEnabled()Z")
def is_preview_enabled() -> bool:
    return host.options.preview
