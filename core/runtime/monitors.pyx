"""Contended locks, and wait sets (JLS 17.1 and 17.2). Handlers take uncontended locks themselves."""

from indybench.core.memory.heap cimport vm
from indybench.core.memory.layout cimport LOCK_CONTENDED, LOCK_COUNT, LOCK_OWNER_SHIFT, header, u32
from indybench.core.runtime.objects cimport throwable
from indybench.core.runtime.threads cimport JavaThread, block, current, holder_of, wake

from indybench.core.runtime import host

# Values of Thread.threadStatus, which are JVMTI's.
RUNNABLE, TERMINATED, BLOCKED, SLEEPING, WAITING, PARKED = 0x5, 0x2, 0x401, 0xD1, 0x191, 0x291
cdef int TIMED = 0x30  # turns waiting indefinitely into waiting with a timeout

cdef list contenders = [], waiters = []  # threads, in order of arrival


cdef inline u32* lock_of(Ref object) noexcept:
    return &header(vm, object.cell[0]).lock


cpdef bint holds(Ref object) noexcept:
    return lock_of(object)[0] >> LOCK_OWNER_SHIFT == current.id


def pause(int status, deadline):
    cdef Ref thread = holder_of(current.object)
    thread["threadStatus"] = status if deadline is None else status ^ TIMED
    block(deadline)
    thread["threadStatus"] = RUNNABLE


cpdef enter(Ref object):
    while lock_of(object)[0] and not holds(object):
        contend(current, object)
        pause(BLOCKED, None)
        if current in contenders:  # woken by something else
            contenders.remove(current)
    current.contended = None
    if lock_of(object)[0] & LOCK_COUNT == LOCK_COUNT:
        raise throwable("java/lang/StackOverflowError")
    lock_of(object)[0] = (lock_of(object)[0] | vm.lock_owner) + 1


cdef int contend(JavaThread thread, Ref object) except -1:
    lock_of(object)[0] |= LOCK_CONTENDED
    thread.contended = object
    contenders.append(thread)
    return 0


cpdef leave(Ref object):
    if not holds(object):
        raise throwable("java/lang/IllegalMonitorStateException")
    lock_of(object)[0] -= 1
    if not lock_of(object)[0] & LOCK_COUNT:
        release(object)


cdef int release(Ref object) except -1:
    cdef JavaThread thread
    lock_of(object)[0] = 0
    for thread in [thread for thread in contenders if thread.contended == object]:
        contenders.remove(thread)
        wake(thread)
    return 0


cdef int check_owner(Ref object) except -1:
    if not holds(object):
        raise throwable("java/lang/IllegalMonitorStateException", "current thread is not owner")
    return 0


def check_interrupt(str message=None):
    if current.object["interrupted"]:
        current.object["interrupted"] = False
        raise throwable("java/lang/InterruptedException", message)


def wait(Ref object, deadline):
    check_owner(object)
    check_interrupt()
    cdef u32 count = lock_of(object)[0] & LOCK_COUNT
    current.contended = object
    waiters.append(current)
    release(object)
    while current in waiters and not current.object["interrupted"]:
        if deadline is not None and host.clock.nanoseconds() >= deadline:
            break
        pause(WAITING, deadline)
    notified = current not in waiters
    if not notified:
        waiters.remove(current)
    elif current in contenders:
        contenders.remove(current)
    enter(object)
    lock_of(object)[0] += count - 1
    if not notified:  # a notified thread keeps its interrupt for later, or the notification would be lost
        check_interrupt()


def notify(Ref object, bint everyone):
    cdef JavaThread thread
    check_owner(object)
    for thread in [thread for thread in waiters if thread.contended == object][:None if everyone else 1]:
        waiters.remove(thread)
        contend(thread, object)
        holder_of(thread.object)["threadStatus"] = BLOCKED
