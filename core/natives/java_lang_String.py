from indybench.core.natives._registry import native
from indybench.core.runtime.objects import intern

native("intern()Ljava/lang/String;")(intern)
