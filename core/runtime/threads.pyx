"""Green threads, scheduled first come, first served.

A thread runs until it blocks or has taken a quantum of branches, so schedules are repeatable. In a
repeatable VM its first turn is far longer, so that a little more or less work moves no switch. Java frames
live on the thread's own stack. Its greenlet keeps only the C frames of natives and linkers that have
called back into Java, which lets those be written as straight-line code.
"""

from indybench.core.memory.heap cimport new_cell, new_insn, release, reserve, vm
from indybench.core.memory.layout cimport LOCK_OWNER_SHIFT, ORDINARY_FRAME, u64
from indybench.core.runtime.counters cimport note_switch, spend
from indybench.core.runtime.initialisation cimport unlink_provisional
from indybench.core.runtime.objects cimport throwable
from indybench.core.runtime.stack cimport frames

from bisect import bisect_left, insort
from collections import deque
from itertools import count

from greenlet import getcurrent, greenlet

from indybench.core.errors import DeadlockError
from indybench.core.runtime import host

cdef enum:
    LONG_TURN = 400  # quanta
    MAX_SERVICE_TURNS = 1_000_000
    MAX_SETTLING_TURNS = 2_000
    WAIT_PRICE = 1000  # in bytecodes of the budget, or a loop of sleeps would take hours to use it up
    FOR_EVER_SECONDS = 7 * 24 * 3600
    MAX_THREADS = 0xFFFF  # a lock has 16 bits for its owner
    SPARE_FRAMES = 1024  # for boundary frames

threads = []
cdef list by_id = [None]
cdef list ended = []  # their ids and stacks are used again
cdef list timed = []  # sorted: the deadline, arrival and thread of each blocked thread that has a deadline
cdef object arrivals = count()
cdef object ready = deque()
cdef object scheduler
cdef bint has_holders


cdef class JavaThread:
    pass


cdef u64 stack_slots() noexcept:
    """What a full stack of ordinary frames can take. As much again is reserved for larger ones."""
    return <u64>(stack_frames + SPARE_FRAMES) * ORDINARY_FRAME


cdef JavaThread new_thread(Ref object):
    cdef JavaThread thread = JavaThread(), donor
    if ended:
        donor = ended.pop()
        thread.id, thread.stack = donor.id, donor.stack
    elif len(by_id) > MAX_THREADS:
        raise throwable("java/lang/OutOfMemoryError", f"unable to create more than {MAX_THREADS} threads")
    else:
        thread.id, thread.stack = len(by_id), <Slot*>reserve(2 * stack_slots() * sizeof(Slot))
        by_id.append(None)
    thread.object, thread.fuel = object, QUANTUM
    thread.room = thread.deepest = stack_frames
    by_id[thread.id] = thread
    threads.append(thread)
    return thread


def start(int max_frames):
    global stack_frames, main, current, scheduler, boundary
    stack_frames = max_frames
    boundary = new_insn()
    new_insn()  # where a return to the boundary goes on
    main = current = new_thread(None)
    main.greenlet, scheduler = getcurrent(), greenlet(schedule)
    vm.thread = new_cell(0)
    resume(main)


def adopt(Ref object):
    global has_holders
    has_holders = object.cls.find_field("holder") is not None
    main.object, vm.thread = object, object.cell
    object["eetop"] = main.id


def spawn(Ref object, body):
    cdef JavaThread thread = new_thread(object)
    object["eetop"] = thread.id
    thread.greenlet = greenlet(body, parent=scheduler)
    ready.append(thread)
    return thread


cpdef JavaThread running():
    return current


def live_threads():
    return list(threads)


cpdef JavaThread thread_of(Ref object):
    return by_id[object["eetop"]]


cpdef Ref holder_of(Ref object):
    return object["holder"] if has_holders else object


def reset_quantum():
    vm.fuel, current.quanta = QUANTUM, 0


cdef int end_quantum() except -1:
    """A thread that outstays its long turn may be waiting in a loop, so it never gets another."""
    vm.fuel = QUANTUM
    if ready or awaits_time():
        current.quanta += 1
        current.is_hurried |= current.quanta >= LONG_TURN or current.is_service or not host.options.repeatable
    if current.is_hurried:
        give_way()
    return 0


def settle():
    """Lets the other threads finish what they can. Those that never do are not waited for again."""
    cdef JavaThread thread
    for _ in range(MAX_SETTLING_TURNS):
        if all([thread.is_restless for thread in ready]):
            return
        give_way()
    for thread in ready:
        thread.is_restless = True


cdef Frame innermost(JavaThread thread) noexcept:
    return vm.frame if thread is current else thread.frame


cpdef block(deadline=None):
    current.is_idle = current.is_service and waits_for_references()
    current.is_waiting = True
    if deadline is not None:
        current.alarm = deadline, next(arrivals), current
        insort(timed, current.alarm)
    scheduler.switch()


cdef bint waits_for_references() except -1:
    return any([method.owner.name == "java/lang/ref/ReferenceQueue" for method, _ in frames()])


cdef int let_services_finish() except -1:
    """Gives the service threads the time they need, within reason."""
    cdef JavaThread thread
    for _ in range(MAX_SERVICE_TURNS):
        if not any([thread.is_service for thread in ready]):
            break
        give_way()
    return 0


cpdef wake(JavaThread thread):
    if thread.is_waiting:
        thread.is_waiting = False
        if thread.alarm is not None:
            del timed[bisect_left(timed, thread.alarm)]
            thread.alarm = None
        ready.append(thread)


cpdef give_way():
    if awaits_time():
        host.clock.pass_quantum()
    wake_overdue()
    if ready:
        ready.append(current)
        scheduler.switch()


cdef bint awaits_time() except -1:
    """Whether a thread has a deadline that could wake the program."""
    cdef JavaThread thread
    for _, _, thread in timed:
        if not thread.is_idle:
            return True
    return False


cdef bint waits_for_ever() except -1:
    """A virtual clock would skip the wait, and a benchmark that hangs would pass for a cheap one."""
    cdef JavaThread thread
    for deadline, _, thread in timed:
        if not thread.is_idle:
            return (deadline - host.clock.nanoseconds()) // 1_000_000_000 >= FOR_EVER_SECONDS
    return True


cdef int wake_overdue() except -1:
    while timed and timed[0][0] <= host.clock.nanoseconds():
        wake(timed[0][2])
    return 0


def schedule():
    """Every switch passes through here, so threads start at one depth of the C stack."""
    while True:
        try:
            resume(next_ready())
            current.greenlet.switch()
            if current.greenlet.dead:
                retire(current)
        except BaseException as error:  # whatever ends the VM is the main thread's to report
            wake(main)
            if main in ready:
                ready.remove(main)
            resume(main)
            main.greenlet.throw(error)


cdef JavaThread next_ready():
    cdef JavaThread thread
    wake_overdue()
    while not ready:
        if not awaits_time() or (host.options.repeatable and waits_for_ever()):
            names = [thread.object["name"].text() for thread in threads if not thread.is_service]
            cause = "endless sleep: for a week," if awaits_time() else "deadlock:"
            raise DeadlockError(f"{cause} nothing can wake the waiting threads ({', '.join(names)})")
        spend(WAIT_PRICE)
        host.clock.wait_until(timed[0][0])
        wake_overdue()
    return ready.popleft()


cdef int resume(JavaThread thread) except -1:
    global current
    if thread is not current:
        unlink_provisional()
        current.frame, current.room, current.fuel = vm.frame, vm.room, vm.fuel
    if thread is not current or not vm.lock_owner:
        vm.frame, vm.room, vm.fuel = thread.frame, thread.room, thread.fuel
    current = thread
    thread.quanta = 0
    vm.lock_owner = thread.id << LOCK_OWNER_SHIFT
    vm.stack_limit = thread.stack + stack_slots()
    if thread.object is not None:
        vm.thread = thread.object.cell
    note_switch()
    return 0


cdef int retire(JavaThread thread) except -1:
    threads.remove(thread)
    by_id[thread.id] = thread.object = thread.scoped_value_cache = None
    release(thread.stack, 2 * stack_slots() * sizeof(Slot))
    ended.append(thread)
    return 0
