# The raw data that the interpreter works on. Nothing here allocates, collects or throws.
#
# One reservation holds the Machine and all that a 32-bit Word can name, at Machine + 8 * word:
#
#     | Machine | root cells | Codes | shapes, mirrors (pinned) | old objects | young objects | free |
#
# Objects have HotSpot's default 64-bit layout, so sizes and Unsafe offsets are the same as there:
#
#     0: identity hash   4: lock   8: shape   12: first field, or array length   16: first element
#
# A frame is a run of registers on the thread's own stack, behind two slots that link it to its caller:
#
#     | caller's registers | caller's call insn | locals ... | operand stack ... |
#              -2                   -1            0

from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t

ctypedef uint8_t u8
ctypedef uint16_t u16
ctypedef uint32_t u32
ctypedef uint64_t u64
ctypedef int32_t i32
ctypedef int64_t i64
ctypedef uint32_t Word  # a compressed pointer to an object or a Shape; 0 is null

cdef enum:
    HEADER_SIZE = 12
    ARRAY_BASE = 16
    MAX_ARRAY_LENGTH = 0x7FFFFFFD
    FRAME_LINKS = 2
    PROLOGUE = 0xFFFF  # the bci of insns that run before a method's first bytecode
    NO_REGISTER = 0xFFFF
    ORDINARY_FRAME = 256  # slots; a larger frame checks for itself that it fits

    # A lock is its owner's id, a flag and the number of times the owner has entered it.
    LOCK_OWNER_SHIFT = 16
    LOCK_CONTENDED = 0x8000
    LOCK_COUNT = 0x7FFF

    CODE_SPACE = 1 << 28  # for insns. Each one's Site lies this far after it

# Why the handlers returned to the driver. Unless it says otherwise, the insn has had no effect yet.
cdef enum Trap:
    RETURNED  # to a boundary frame
    POLL  # a frame has been pushed and is about to start
    QUANTUM_OVER
    DEEPER  # than the stack has been so far
    FRAME_TOO_LARGE
    UNTRANSLATED
    UNLINKED
    UNSELECTED  # detail: the receiver's shape; other: the resolved method's id
    NO_ROOM  # detail: the size
    NEW_FINALIZABLE
    NEW_MULTI_ARRAY
    NATIVE
    LOCK
    UNLOCK
    RETURN_FROM_SUBROUTINE
    OBSERVE
    OBSERVE_SINK
    THROW
    NULL_POINTER
    DIVISION_BY_ZERO
    BAD_INDEX  # detail: the index; other: the length
    BAD_LENGTH  # detail: the length
    BAD_CAST  # detail: the object's shape; other: the wanted shape
    BAD_ELEMENT  # detail: the element's shape

cdef enum Strength:
    STRONG
    SOFT
    WEAK
    FINAL
    PHANTOM

cdef struct Object:
    u32 hash
    u32 lock
    Word shape
    i32 length

# The part of a class that handlers and the collector need.
cdef struct Shape:
    u32 size  # of an instance; 0 for an array
    u32 element_shift
    Word component
    Word array  # the array class of this one, once it exists
    Word mirror
    u32 depth  # its index in the `supers` of a subclass
    u32 super_count
    u32 reference_count
    Word* supers  # superclasses from Object down to itself, then every interface
    u32* references  # offsets of the reference fields
    void* cls  # JavaClass
    i32 flags
    i32 modifiers
    Strength strength  # of the referent, in a java.lang.ref.Reference
    bint holds_references  # an array whose elements are references
    bint is_interface
    bint is_primitive
    bint is_hidden
    bint is_enum
    bint is_cloneable
    bint is_finalizable
    bint is_instantiable  # initialised, concrete, and made by bumping alone

# The part of a method that calls need. Its Word is the method's id.
cdef struct Code:
    Insn* entry  # of the newest version
    u64 entries  # into that version, since the last harvest
    i32 inline_depth  # frames that it may stand for, besides its own
    Word mirror  # of its class
    u64 past_entries
    Version* newest
    Version* plain  # the one without inlining, for calls that could reach a new deepest point
    void* method  # Method
    u8 active  # some version has counts although `entries` is 0
    u8 has_handlers
    u8 hidden  # from stack traces
    u8 reflective  # never the answer of Reflection.getCallerClass

# One translation of a method.
cdef struct Version:
    Insn* entry
    Scope* root
    Version* older
    Insn** counters  # its insns that have a Role, up to a NULL
    bint active  # has counts since the last harvest
    bint stale  # one of its calls has met something new since it was translated

# A method's part in a version: the whole of it, or one inlined copy.
cdef struct Scope:
    Code* code
    Version* version
    Scope* caller
    Scope* next  # of the version; callers come first
    u16* held  # how many references stay live throughout (as on the caller's stack), then their registers
    u16* locals  # the register of each local, or NO_REGISTER; NULL if `held` covers the locals
    void* labels  # dict: the insn where each block starts, by bci
    i64* flow  # see runtime/counters.pyx
    i64 entries
    u16 call_bci
    u16 depth  # 0 for the root
    u16 stack_base
    u16 top  # its first unused register
    u16 context  # the register that the tracer uses; 0 if the scope is not traced
    bint unconditional  # entered whenever the caller reaches call_bci, so it needs no counter

cdef enum Dispatch:
    STATIC
    DIRECT  # to a known method, once the receiver is seen not to be null
    VIRTUAL

# What a call instruction has met, in every version that holds it.
cdef struct Profile:
    Word method  # the id of the method it calls, or resolved to if it dispatches
    Word first, second  # receivers' shapes
    u8 many
    u8 dispatch
    Word* appendix  # the extra argument of an invokedynamic or a signature-polymorphic call

# A 32-bit value fills the low half of a register, but is always written whole: see put_int.
cdef union Slot:
    i32 i
    Word ref
    i64 j
    float f
    double d
    Insn* insn
    Slot* regs
    Ticks* ticks

ctypedef Trap (*Handler)(Insn* i, Slot* r, Machine* vm) noexcept nogil

cdef extern from *:
    """
    typedef struct Insn {
        void *handler;
        uint16_t a, b;
        union { struct { uint16_t c, d; }; int32_t imm; };
        union { int64_t wide; struct Insn *target; char *address; struct { uint32_t callee, shape; }; };
        union { uint64_t taken; void *tally; struct { uint16_t e, f, frame, depth; }; };
    } Insn;
    """
    # A register instruction: 32 bytes. The fields of one paragraph overlap (Cython has no anonymous unions).
    ctypedef struct Insn:
        void* handler
        u16 a  # the result's register
        u16 b

        u16 c, d
        i32 imm

        i64 wide
        Insn* target
        char* address
        Word callee, shape

        u64 taken
        void* tally
        u16 e, f, frame, depth

    bint likely "__builtin_expect"(bint, int) noexcept nogil

cdef inline bint rarely(bint condition) noexcept nogil:
    return likely(condition, 0)

cdef enum Role:
    BRANCH = 1  # `taken` counts jumps to the bci in its site's operand
    GUARD  # `taken` counts entries into the Scope in its site's operand
    ALLOCATION  # it keeps a Tally

# What only slow paths need to know about an insn.
cdef struct Site:
    Scope* scope
    u16* stack  # how many references lie under the operands, how many among them, then their registers
    u16* roots  # the same with live locals and callers added; made by the first collection that needs it
    u32 operand  # see Role; for a call, its Profile
    u16 bci
    u8 slots  # of a call's arguments
    u8 role

# What an insn has allocated since the last harvest.
cdef struct Tally:
    u64 bytes
    u64 objects

# What a traced frame's context register points to.
cdef struct Ticks:
    i64 bytecodes
    i64* executions  # of its method, by bci
    void* node  # see runtime/tracer.pyx

cdef struct Frame:
    Insn* ip
    Slot* regs
    bint calling  # its insn has handed its operands to a callee

cdef struct Selection:
    u64 key
    Word code

# Offsets of the fields that handlers and the collector read.
cdef struct Offsets:
    u32 mirror_shape
    u32 handle_form, form_entry, member_method, method_code
    u32 referent, next, discovered

cdef struct Machine:
    Object null  # all zero, so a test of shape or length also fails for null
    char* top  # memory from here to `limit` is zero
    char* limit
    char* young_start
    Word young  # the same place as a Word
    i32 fuel  # branches that the running thread may take before its quantum ends
    i32 room  # frames that it may push without a new deepest point
    u32 poll_mask  # a call traps when these bits of its method's count are zero
    u32 lock_owner
    bint tracing
    Word* thread
    Slot* stack_limit
    Frame frame  # where the running thread trapped
    i64 detail, other
    u32 hash_state
    u64 copied_bytes  # since the boot
    u64 traced_copies  # as many of those as the tracer has dealt with
    u64 reclaimed  # bytes, by all collections
    u64* remembered_bits
    Word** remembered
    Word** remembered_end
    Selection* selections
    u64 selection_mask
    Offsets offsets


cdef inline char* address(Machine* vm, Word word) noexcept nogil:
    return <char*>vm + (<u64>word << 3)

cdef inline Word word_of(Machine* vm, void* pointer) noexcept nogil:
    return <Word>((<char*>pointer - <char*>vm) >> 3)

cdef inline Object* header(Machine* vm, Word ref) noexcept nogil:
    return <Object*>address(vm, ref)

cdef inline Shape* shape_at(Machine* vm, Word shape) noexcept nogil:
    return <Shape*>address(vm, shape)

cdef inline Shape* shape_of(Machine* vm, Word ref) noexcept nogil:
    return shape_at(vm, header(vm, ref).shape)

cdef inline Code* code_at(Machine* vm, Word id) noexcept nogil:
    return <Code*>address(vm, id)

cdef inline Word* reference_at(Machine* vm, Word ref, u64 offset) noexcept nogil:
    return <Word*>(address(vm, ref) + offset)

cdef inline Word mirrored(Machine* vm, Word mirror) noexcept nogil:
    """The shape of the class that a java.lang.Class object stands for."""
    return reference_at(vm, mirror, vm.offsets.mirror_shape)[0]

cdef inline u64 array_size(u32 element_shift, i32 length) noexcept nogil:
    return (ARRAY_BASE + (<u64>length << element_shift) + 7) & ~<u64>7

cdef inline u64 size_of(Machine* vm, Word ref) noexcept nogil:
    cdef Shape* shape = shape_of(vm, ref)
    return shape.size if shape.size else array_size(shape.element_shift, header(vm, ref).length)

cdef inline Site* site_of(Insn* i) noexcept nogil:
    return <Site*>(<char*>i + CODE_SPACE)

cdef inline Tally* tally_of(Insn* i) noexcept nogil:
    return <Tally*>i.tally

cdef inline void put_int(Slot* register, i32 value) noexcept nogil:
    # Registers are copied whole, and a load wider than the last store would stall.
    register.j = <u32>value

cdef inline void tick(Ticks* ticks, int bci) noexcept nogil:
    ticks.bytecodes += 1
    ticks.executions[bci] += 1

cdef inline bint has_room(Machine* vm, u64 size) noexcept nogil:
    return vm.top + size <= vm.limit

cdef inline Word bump(Machine* vm, Word shape, u64 size) noexcept nogil:
    cdef char* start = vm.top
    vm.top = start + size
    (<Object*>start).shape = shape
    return word_of(vm, start)

cdef inline void store_reference(Machine* vm, Word* slot, Word value) noexcept nogil:
    """Every store of a reference outside a frame comes here, so that old-to-young slots are known."""
    cdef u64 index
    slot[0] = value
    if rarely(<char*>slot < vm.young_start) and value >= vm.young:
        index = slot - <Word*>vm
        if not vm.remembered_bits[index >> 6] >> (index & 63) & 1:
            vm.remembered_bits[index >> 6] |= <u64>1 << (index & 63)
            vm.remembered_end[0] = slot
            vm.remembered_end += 1

# A kind is a descriptor's first letter, with `L` for arrays too.
cdef inline bint is_wide(char kind) noexcept nogil:
    return kind == b"J" or kind == b"D"

cdef inline int size_of_kind(char kind) noexcept nogil:
    if kind == b"Z" or kind == b"B":
        return 1
    if kind == b"C" or kind == b"S":
        return 2
    return 8 if is_wide(kind) else 4

cdef inline i64 read(char* place, char kind) noexcept nogil:
    """The value in memory, as a whole register."""
    if is_wide(kind):
        return (<i64*>place)[0]
    if kind == b"Z" or kind == b"B":
        return <u32>(<signed char*>place)[0]
    if kind == b"C":
        return (<u16*>place)[0]
    return <u32>(<short*>place)[0] if kind == b"S" else (<u32*>place)[0]

cdef inline void write(Machine* vm, char* place, char kind, Slot value) noexcept nogil:
    if kind == b"L":
        store_reference(vm, <Word*>place, value.ref)
    elif is_wide(kind):
        (<i64*>place)[0] = value.j
    elif kind == b"Z" or kind == b"B":
        place[0] = value.i & 1 if kind == b"Z" else value.i
    elif kind == b"C" or kind == b"S":
        (<u16*>place)[0] = value.i
    else:
        (<i32*>place)[0] = value.i

cdef inline Word member_target(Machine* vm, Word member) noexcept nogil:
    """The id of the method that a resolved MemberName stands for."""
    return reference_at(vm, reference_at(vm, member, vm.offsets.member_method)[0], vm.offsets.method_code)[0]

cdef inline Word handle_target(Machine* vm, Word handle) noexcept nogil:
    """The id of the LambdaForm that a MethodHandle runs at present."""
    cdef Word form = reference_at(vm, handle, vm.offsets.handle_form)[0]
    return member_target(vm, reference_at(vm, form, vm.offsets.form_entry)[0])

cdef inline bint is_subtype(Machine* vm, Word sub, Word wanted) noexcept nogil:
    cdef Shape* shape = shape_at(vm, sub)
    cdef Shape* target = shape_at(vm, wanted)
    cdef u32 k
    while target.holds_references:
        if not shape.holds_references:
            return False
        wanted = target.component
        shape, target = shape_at(vm, shape.component), shape_at(vm, wanted)
    if not target.is_interface:
        return target.depth <= shape.depth and shape.supers[target.depth] == wanted
    for k in range(shape.depth, shape.super_count):
        if shape.supers[k] == wanted:
            return True
    return False

cdef inline Selection* find_selection(Machine* vm, u64 key) noexcept nogil:
    """The entry for a key from selection_key, or the empty one where it belongs."""
    cdef u64 index = (key * <u64>0x9E3779B97F4A7C15ULL) >> 32 & vm.selection_mask
    while vm.selections[index].key != key and vm.selections[index].key:
        index = (index + 1) & vm.selection_mask
    return vm.selections + index

cdef inline u64 selection_key(Word shape, Word method_id) noexcept nogil:
    return <u64>method_id << 32 | shape
