"""Statements without statements inside: assignments, stores, atomics, barriers and collectives."""

from expressions import below, condition, converted, own_element, value
from indices import permutation
from model import F32, F64, FULL_MASK, S32, U32, U64, Array, Context, Level, Space, Type
from syntax import Node, Part, sequence, statement


def observe(*parts: Part) -> Node:
    """Folds a value into the thread's hash, which it stores when it ends."""
    return statement("h = mix(h, ", *parts, ");")


def keep(context: Context, result: Node, kind: Type, level: Level) -> Node:
    """Puts a result in a variable that may hold it, or else in the hash."""
    fitting = [v for v in context.variables if v.level >= max(level, context.control)]
    if context.chance(0.3):
        return observe(result)
    # Prefer the most uniform, since they get the fewest chances.
    variable = min((context.pick(*fitting) for _ in range(2)), key=lambda v: v.level)
    return statement(f"{variable.name} = ", converted(result, kind, variable.type), ";")


def assignment(context: Context) -> Node:
    variable = context.pick(*(v for v in context.variables if v.level >= context.control))
    # A variable that may vary often gets a uniform value, so that only its branch makes it vary.
    level = min(variable.level, context.pick(context.any_level(), Level.LANE))
    wraps = not variable.type.is_signed
    op = context.pick("=", "=", "+=", "-=") if wraps else context.pick("=", "=", "^=")
    return statement(f"{variable.name} {op} ", value(context, variable.type, level), ";")


def observation(context: Context) -> Node:
    return observe(value(context, context.any_type(), Level.LANE))


def store(context: Context) -> Node:
    array = context.pick(*context.writable)
    op = " = " if array.type.is_signed else context.pick(" = ", " = ", " += ")
    stored = value(context, array.type, context.pick(Level.LANE, context.any_level()))
    return statement(own_element(context, array), op, stored, ";")


def output(context: Context) -> Node:
    """A store to a part of the output that no other statement touches."""
    kernel = context.kernel
    kind = context.any_integer()
    stored = value(context, kind, context.pick(Level.LANE, context.any_level()))
    if context.chance(0.2):
        writer = context.random.randrange(kernel.threads)
        return statement(
            f"if (t == {writer}) {kernel.allocate(kind, kernel.blocks)}[block] = ", stored, ";"
        )
    where, size = permutation(context, "gid", kernel.threads * kernel.blocks)
    if kind == U32 and context.chance(0.4):
        vectors = f"((uint4 *){kernel.allocate(kind, size * 4)})"
        return statement(f"{vectors}[{where}] = make_uint4(h, ", stored, ", t, 9);")
    return statement(f"{kernel.allocate(kind, size)}[{where}] = ", stored, ";")


def atomic(context: Context) -> Node:
    """Updates whose order does not matter. Each statement has cells of its own."""
    length = context.pick(1, 1, 4, 37)
    kind = context.pick(U32, U32, S32, U64, *((F32, F64) if context.has("floats") else ()))
    where = below(context, context.any_level(), length)
    cell = sequence(f"&{context.kernel.allocate(kind, length)}[", where, "]")
    if kind.is_float:
        return statement("atomicAdd(", cell, f", {kind}(", below(context, Level.LANE, 4), "));")
    operand = value(context, kind, context.any_level(), 1)
    # A loop that uses an atomic's result may poll, which the warp engine refuses within recursion.
    if kind == U32 and context.chance(0.4) and context.in_kernel:
        # Each ticket is drawn once, by whichever thread, so their sum is fixed.
        ticket = context.pick(("atomicAdd(", cell, ", 3)"), ("atomicInc(", cell, ", 20)"))
        return statement(f"atomicAdd({context.kernel.allocate(U32, 1)}, mix(", *ticket, ", 0));")
    if kind == U32 and context.chance(0.3) and context.in_kernel:
        retry = "for (u32 guess = 0, seen; (seen = atomicCAS(sum, guess, guess + term)) != guess;)"
        return statement(
            "{\nu32 *sum = ", cell, ", term = ", operand, f";\n{retry} guess = seen;\n}}"
        )
    name = context.pick("Add", "Add", "Min", "Max", "Or", "Xor")
    return statement(f"atomic{name}(", cell, ", ", operand, ");")


def atomic_arrays(context: Context) -> list[Array]:
    return [a for a in context.writable if a.type == U32 and a.space != Space.LOCAL]


def private_atomic(context: Context) -> Node:
    """An atomic on an element that the thread owns, so that its result is fixed too."""
    element = own_element(context, context.pick(*atomic_arrays(context)))
    name = context.pick("Add", "Sub", "Exch", "Min", "And", "Inc", "Dec")
    call = sequence(f"atomic{name}(&", element, ", ", value(context, U32, Level.LANE, 1), ")")
    return keep(context, call, U32, Level.LANE)


def barrier(context: Context) -> Node:
    if context.chance(0.5):
        return statement("__syncthreads();")
    name = context.pick("count", "count", "and", "or")
    call = sequence(f"__syncthreads_{name}(", condition(context, Level.LANE), ")")
    return keep(context, call, S32, Level.BLOCK)


def _result_level(context: Context) -> Level:
    return Level.WARP if context.members == FULL_MASK else Level.LANE


def vote(context: Context) -> Node:
    start = f"_sync({context.members}, "
    if context.chance(0.1):
        return statement(f"__syncwarp({context.members});")
    if context.chance(0.2):
        kind = context.pick(U32, U64)
        key = (f"{kind}(", below(context, context.any_level(), 5), f") << {kind.bits - 3})")
        return keep(context, sequence("__match_any", start, *key), U32, Level.LANE)
    if context.chance(0.5):
        name = context.pick("ballot", "ballot", "any", "all")
        operand = condition(context, context.any_level())
    else:
        name = "reduce_" + context.pick("add", "add", "min", "max", "and", "or", "xor")
        operand = value(context, context.pick(U32, S32), context.any_level(), 1)
    call = sequence(f"u32(__{name}", start, operand, "))")
    return keep(context, call, U32, _result_level(context))


def shuffle(context: Context) -> Node:
    kind = context.any_type()
    name = context.pick("", "", "_up", "_down", "_xor")
    width = context.pick(32, 32, 32, 16, 8, 2)
    level = context.any_level()
    operand = (
        below(context, level, 32) if context.chance(0.5) else str(context.pick(0, 1, 2, 5, 16, 31))
    )
    call = f"__shfl{name}_sync({context.members}, "
    parts: list[Part] = ["{\nconst int by = ", operand, f";\n{kind} got = {call}"]
    parts += [
        value(context, kind, context.pick(Level.LANE, context.any_level()), 1),
        f", by, {width});\n",
    ]
    if context.members != FULL_MASK or context.has("exits") or context.kernel.threads % 32:
        # What comes from a lane that takes no part is not defined.
        first, last = f"(lane & ~{width - 1})", f"(lane | {width - 1})"
        source = {
            "": f"{first} + by % {width}",
            "_up": f"lane >= {first} + by ? lane - by : lane",
            "_down": f"lane + by <= {last} ? lane + by : lane",
            "_xor": f"(lane ^ by) <= {last} ? lane ^ by : lane",
        }[name]
        parts.append(f"if (!(__ballot_sync({context.members}, 1) >> ({source}) & 1)) got = 0;\n")
    broadcast = not name and width == 32 and level <= Level.WARP
    result_level = _result_level(context) if broadcast else Level.LANE
    return statement(*parts, keep(context, sequence("got"), kind, result_level), "}")


def split_collective(context: Context) -> Node:
    """One collective, which the lanes reach from two branches."""
    name = context.pick("__ballot_sync", "__reduce_add_sync", "__match_any_sync")

    def arm() -> Node:
        operand = below(context, Level.LANE, 3)
        salt = context.random.getrandbits(16)
        return sequence(f"h = mix(h ^ {salt}, {name}({context.members}, u32(", operand, ")));\n")

    return statement(
        "if (", condition(context, Level.LANE), ") {\n", arm(), "} else {\n", arm(), "}"
    )
