"""Contended locks, and wait sets (JLS 17.1 and 17.2). Handlers take uncontended locks themselves."""

cimport cython

from indybench.core.memory.heap cimport vm
from indybench.core.memory.layout cimport LOCK_CONTENDED, LOCK_COUNT, LOCK_OWNER_SHIFT, header, u32
from indybench.core.runtime.objects cimport throwable
from indybench.core.runtime.threads cimport JavaThread, block, current, holder_of, wake

from indybench.core.runtime import host

# Values of Thread.threadStatus, which are JVMTI's.
RUNNABLE, TERMINATED, BLOCKED, SLEEPING, WAITING, PARKED = 0x5, 0x2, 0x401, 0xD1, 0x191, 0x291
cdef int TIMED = 0x30  # turns waiting indefinitely into waiting with a timeout


@cython.final
cdef class Queues:
    """The threads at one monitor, as the keys of dicts, in order of arrival."""

    cdef Ref object
    cdef dict contenders, waiters


cdef list busy = []  # objects move, so their queues are found by comparing


cdef Queues queues_of(Ref object):
    cdef Queues queues, spare = None
    for queues in busy:
        if queues.object is None:
            spare = queues
        elif queues.object.cell[0] == object.cell[0]:
            return queues
    if spare is None:
        spare = Queues()
        spare.contenders, spare.waiters = {}, {}
        busy.append(spare)
    spare.object = object
    return spare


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
    if lock_of(object)[0] & LOCK_COUNT == LOCK_COUNT:
        raise throwable("java/lang/StackOverflowError")
    queues_of(object).contenders.pop(current, None)  # still there if something else woke it
    # Only one contender is woken at a time, so this thread must pass the lock on, and tidy the queues.
    lock_of(object)[0] = (lock_of(object)[0] | vm.lock_owner | LOCK_CONTENDED) + 1


cdef int contend(JavaThread thread, Ref object) except -1:
    lock_of(object)[0] |= LOCK_CONTENDED
    queues_of(object).contenders[thread] = None
    return 0


cpdef leave(Ref object):
    if not holds(object):
        raise throwable("java/lang/IllegalMonitorStateException")
    lock_of(object)[0] -= 1
    if not lock_of(object)[0] & LOCK_COUNT:
        release(object)


cdef int release(Ref object) except -1:
    cdef Queues queues = queues_of(object)
    lock_of(object)[0] = 0
    if queues.contenders:
        wake(take_first(queues.contenders))
    if not queues.contenders and not queues.waiters:
        queues.object = None
    return 0


cdef JavaThread take_first(dict queue):
    thread = next(iter(queue))
    del queue[thread]
    return thread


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
    cdef dict waiters = queues_of(object).waiters
    waiters[current] = None
    release(object)
    while current in waiters and not current.object["interrupted"]:
        if deadline is not None and host.clock.nanoseconds() >= deadline:
            break
        pause(WAITING, deadline)
    notified = current not in waiters
    waiters.pop(current, None)
    enter(object)
    lock_of(object)[0] += count - 1
    if not notified:  # a notified thread keeps its interrupt for later, or the notification would be lost
        check_interrupt()


def notify(Ref object, bint everyone):
    check_owner(object)
    cdef dict waiters = queues_of(object).waiters
    cdef JavaThread thread
    lock_of(object)[0] |= LOCK_CONTENDED  # so that leaving tidies the queues
    for _ in range(len(waiters) if everyone else min(len(waiters), 1)):
        thread = take_first(waiters)
        contend(thread, object)
        holder_of(thread.object)["threadStatus"] = BLOCKED
