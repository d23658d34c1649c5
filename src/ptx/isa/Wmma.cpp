// `wmma`, as the `mma` instructions that an H100 runs for it.
//
// The manual leaves the fragments' layouts open, yet programs index them, so they are the card's.
// One factor takes the place of mma's A, in blocks of 16 lines, and the other that of B, in blocks
// of 8. For .m8n32k16 the product is computed transposed, so there the factors swap places.
#include "ptx/isa/Families.h"
#include "ptx/isa/Matrix.h"
#include "ptx/lift/FunctionLifter.h"
#include "ptx/lift/KernelOps.h"

namespace softwarp::ptx {
namespace {

using ir::Element;

/// Fragments of .f16 factors have this many registers, even if that repeats them.
constexpr unsigned halfRegisters = 8;

struct Tiling {
  explicit Tiling(const Operation &op) : shape(op) {}

  const MatrixShape shape;
  const bool isTransposed = shape.m < shape.n;
  const unsigned tallLines = std::max(shape.m, shape.n), wideLines = std::min(shape.m, shape.n);
  const unsigned halves = tallLines > 8 ? 2 : 1; ///< Of each block of the tall factor.
};

/// A fragment as tiles of eight lines, in each of which lane 4g + t holds `run` neighbours in line
/// g. A factor's lines go along the depth, and an accumulator's along the wide factor.
class Fragment {
public:
  explicit Fragment(Operation &op) : op(op), type(elementOf(op, "type")), bits(bitsOf(type)) {
    const Tiling tiling(op);
    const bool isSum = op.has("c") || op.has("d");
    const bool isTall = isSum || op.has("a") != tiling.isTransposed;
    const unsigned lines = isTall ? tiling.tallLines : tiling.wideLines;
    const unsigned length = isSum ? tiling.wideLines : tiling.shape.k;
    const unsigned halves = isTall ? tiling.halves : 1;
    run = isSum ? 2 : std::max(32 / bits, 1U);
    for (unsigned line = 0; line < lines; line += 8 * halves)
      for (unsigned start = 0; start < length; start += 4 * run)
        for (unsigned half = 0; half < halves; ++half)
          tiles.push_back({line + 8 * half, start});

    const bool linesAreRows = isSum ? !tiling.isTransposed : op.has("a");
    linesAreContiguous = linesAreRows == op.has("row");
    stride =
        op.operand("stride") ? op["stride"] : op.constant(u32, linesAreContiguous ? length : lines);
  }

  void load() {
    if (bits == 16 && !op.has("c"))
      checkAlignment();
    syncWarp(op);
    Values registers;
    for (const Tile tile : tiles) {
      Values pieces;
      for (const Value place : placesOf(tile))
        pieces.push_back(ptx::load(place, pieceType(), alignment()));
      const Value whole = oriented(join(pieces));
      for (unsigned i = 0; i < registersPerTile(); ++i)
        registers.push_back(whole.part(i, b32));
    }
    if (type == Element::F16 && !op.has("c"))
      for (unsigned i = 0; registers.size() < halfRegisters; ++i)
        registers.push_back(Value(registers[i]));
    writeFragment(op, "r", registers, type);
  }

  void store() {
    const unsigned count = registersPerTile();
    const Values registers = readFragment(op, "r", tiles.size() * count, type);
    syncWarp(op);
    for (auto [index, tile] : llvm::enumerate(tiles)) {
      const Values places = placesOf(tile);
      const unsigned parts = count / places.size();
      for (auto [piece, place] : llvm::enumerate(places))
        ptx::store(
            place,
            oriented(join(llvm::ArrayRef(registers).slice(index * count + piece * parts, parts))),
            alignment());
    }
    syncWarp(op);
  }

private:
  struct Tile {
    unsigned line, start;
  };

  /// The card reads these from shared memory with `ldmatrix`, whose rows must be aligned.
  void checkAlignment() const {
    const Value base = op.address("address");
    const Value isShared = emit(op.builder(), ir::Op::SpaceOf, base) == kind(ir::Space::Shared);
    op.function.onlyIf(isShared & ((base.as(u64).to(u32) | stride * 2) % 16 != 0), [&] {
      emit(op.builder(), ir::Op::Trap, kind(ir::Fault::MisalignedAddress));
    });
  }

  unsigned registersPerTile() const { return run * bits / 32; }

  /// A square tile is accessed as if its lines were contiguous, and transposed in registers.
  bool needsTransposing() const { return !linesAreContiguous && bits == 16; }
  Value oriented(Value value) const { return needsTransposing() ? transposed(value) : value; }

  /// What one access moves.
  Type pieceType() const {
    return b32.withBits(linesAreContiguous || needsTransposing() ? std::min(run * bits, 64U)
                                                                 : bits);
  }

  unsigned alignment() const { return std::min(pieceType().bytes(), std::max(bits / 8, 4U)); }

  Values placesOf(Tile tile) const {
    // A misaligned stride makes the base misaligned instead, so that one test serves all lines.
    const unsigned unit = alignment() * 8 / bits;
    const Value base = op.address("address") + (stride % unit != 0).to(u32), pitch = stride & -unit;
    const Value lane = special(op.builder(), ir::Special::Lane);
    const Value line = lane / 4, start = lane % 4 * run;
    auto at = [&](Value major, Value minor) {
      auto bytes = [&](Value count) { return bits < 8 ? count / (8 / bits) : count * (bits / 8); };
      return base + bytes((major * pitch).to(u64)) + bytes(minor);
    };
    if (needsTransposing())
      return {at(line + tile.start, start + tile.line)};
    Values places;
    for (unsigned i = 0; i < run; i += pieceType().bits / bits)
      places.push_back(linesAreContiguous ? at(line + tile.line, start + (tile.start + i))
                                          : at(start + (tile.start + i), line + tile.line));
    return places;
  }

  Operation &op;
  const Element type;
  const unsigned bits;
  unsigned run;
  llvm::SmallVector<Tile> tiles;
  bool linesAreContiguous;
  Value stride = 0;
};

void liftLoad(Operation &op) { Fragment(op).load(); }
void liftStore(Operation &op) { Fragment(op).store(); }

void liftMma(Operation &op) {
  const Tiling tiling(op);
  ir::MatrixProduct product = productOf(op, 8 * tiling.halves, tiling.shape.k);
  const unsigned tallBlocks = tiling.tallLines / product.rows(), wideBlocks = tiling.wideLines / 8;
  auto readFactor = [&](bool isA, unsigned registers) {
    return readFragment(op, isA ? "a" : "b", product.a == Element::F16 ? halfRegisters : registers,
                        product.a);
  };
  const Values tall = readFactor(!tiling.isTransposed, tallBlocks * product.registersOfA()),
               wide = readFactor(tiling.isTransposed, wideBlocks * product.registersOfB()),
               c = readFragment(op, "c", tallBlocks * wideBlocks * product.registersOfC(),
                                product.c);
  if (tiling.isTransposed)
    product.a = elementOf(op, "btype"), product.b = elementOf(op, "atype");

  auto block = [](llvm::ArrayRef<Value> registers, unsigned index, unsigned size) {
    return registers.slice(index * size, size);
  };
  const auto step = product.a == Element::Tf32 ? multiplyInTwoSteps : multiply;
  Values d;
  for (unsigned i = 0; i < tallBlocks * wideBlocks; ++i)
    d.append(step(product, block(tall, i / wideBlocks, product.registersOfA()),
                  block(wide, i % wideBlocks, product.registersOfB()),
                  block(c, i, product.registersOfC())));
  writeFragment(op, "d", d, product.d);
}

#define ACCESS ".sync{.aligned}.layout.shape{.space}.type"
#define LOAD(which, sets, minSm)                                                                   \
  {"wmma.load." which ACCESS " r, [address]{, stride:u32}", sets, liftLoad, minSm}
#define SUM(sets, minSm)                                                                           \
  LOAD("c", sets, minSm), {                                                                        \
    "wmma.store.d" ACCESS " [address], r{, stride:u32}", sets, liftStore, minSm                    \
  }
#define MMA(modifiers, sets, minSm)                                                                \
  {"wmma.mma.sync{.aligned}.alayout.blayout.shape" modifiers " d, a, b, c", sets, liftMma, minSm}
#define TYPES ".dtype.atype.btype.ctype"
#define INTEGER ".ctype = .s32; .dtype = .s32"

constexpr Form forms[] = {
    LOAD("factor", ".type = .f16", 70),
    LOAD("factor", ".type = .s8 .u8", 72),
    LOAD("factor", ".type = .bf16", 80),
    LOAD("factor", ".shape = .m16n16k8; .type = .tf32", 80),
    LOAD("factor", ".shape = .m8n8k4; .type = .f64", 80),
    LOAD("a", ".layout = .row; .shape = .m8n8k32; .type = .s4 .u4", 75),
    LOAD("b", ".layout = .col; .shape = .m8n8k32; .type = .s4 .u4", 75),
    LOAD("a", ".layout = .row; .shape = .m8n8k128; .type = .b1", 75),
    LOAD("b", ".layout = .col; .shape = .m8n8k128; .type = .b1", 75),
    SUM(".type = .f16 .f32 .s32", 70),
    SUM(".shape = .m16n16k8; .type = .f32", 80),
    SUM(".shape = .m8n8k4; .type = .f64", 80),
    SUM(".shape = .m8n8k32 .m8n8k128; .type = .s32", 75),
    MMA(".dtype.ctype", ".ctype = .f16 .f32; .dtype = .f16 .f32", 70),
    MMA(TYPES "{.satfinite}", ".atype = .s8 .u8; .btype = .s8 .u8;" INTEGER, 72),
    MMA(TYPES, ".atype = .bf16; .btype = .bf16", 80),
    MMA(TYPES, ".shape = .m16n16k8; .atype = .tf32; .btype = .tf32", 80),
    MMA("{.rnd}" TYPES,
        ".shape = .m8n8k4; .rnd = .rn .rz .rm .rp; .atype = .f64; .btype = .f64; .ctype = .f64;"
        ".dtype = .f64",
        80),
    MMA(TYPES "{.satfinite}", ".shape = .m8n8k32; .atype = .s4 .u4; .btype = .s4 .u4;" INTEGER, 75),
    MMA(".op.popc" TYPES,
        ".shape = .m8n8k128; .op = .and .xor; .atype = .b1; .btype = .b1;" INTEGER, 75),
};

} // namespace

const Family wmmaFamily{"Matrix products with opaque fragments",
                        ".factor = .a .b; .shape = .m16n16k16 .m32n8k16 .m8n32k16;"
                        ".layout = .row .col; .alayout = .row .col; .blayout = .row .col;"
                        ".space = .global .shared .shared::cta; .ctype = .f32; .dtype = .f32",
                        forms};

} // namespace softwarp::ptx
