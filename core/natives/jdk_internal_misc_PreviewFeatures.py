from indybench.core.natives._registry import native


@native("isPreviewEnabled()Z")
def is_preview_enabled() -> bool:
    return False
