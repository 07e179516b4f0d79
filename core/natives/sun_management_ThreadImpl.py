from indybench.core.natives._registry import native
from indybench.core.natives.java_lang_Thread import get_threads

native("getThreads()[Ljava/lang/Thread;")(get_threads)
