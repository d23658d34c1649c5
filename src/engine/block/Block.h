// Runs the threads of one block, on one worker.
//
// A looped kernel is a plain call. Otherwise the block is a set of strands: lanes of one warp that
// run together on a fiber. The thread engine's strands have one lane each. The warp engine starts
// with one strand for each warp, and there the hard case is
//
//   if (lane % 2) __syncwarp(); else __syncwarp();
//
// The vector code reaches the first call with the odd lanes, while the even ones are only a mask in
// some register, waiting their turn. So when only some lanes of a strand can go on, it is split the
// way fork() splits a process: the fiber's stack is copied, and the call returns in each copy with
// the lanes that now belong to it. The compiled code clears the others from its masks and carries
// on. The copies take turns on the warp's one stack, so no address in them changes. They never
// merge again, but they wait for each other wherever a program could tell, as the thread engine's
// do.
//
// The alternative, saving each live value for each lane and jumping back in, would put a second
// entry into every loop that holds a collective, and so slow down the kernels that never split.
#pragma once

#include "engine/Launch.h"
#include "engine/block/BlockMemory.h"
#include "engine/block/Fiber.h"
#include "engine/block/Rendezvous.h"
#include "engine/block/Shuffle.h"
#include "engine/block/Watch.h"
#include "ir/MatrixProduct.h"
#include "passes/Abi.h"

#include <span>
#include <vector>

namespace softwarp::engine {

class Block {
public:
  explicit Block(std::unique_ptr<BlockMemory> memory) : memory(std::move(memory)) {}

  /// Gets ready for blocks of this launch. A looped kernel runs on the caller's stack, which ends
  /// at `stackLimit`. False if there is no memory for it.
  bool prepare(const Launch &launch, uint64_t stackLimit);

  /// A kernel that `sweepsRows` runs `count` blocks, from there along x.
  void start(Dim3 at, unsigned count, unsigned multiprocessor);

  enum class Outcome { Finished, Spinning, Deadlocked };

  /// Runs until the block ends, or has polled for a while. Its cluster may yet end a deadlock.
  Outcome run();

  Rendezvous &barriers() { return rendezvous; }

  /// What the observer, if there is one, makes of a block that is spinning.
  Stall judgeStall(bool moreBlocks);
  BlockObserver *observer() const { return watch ? watch->observer.get() : nullptr; }
  /// Lets go of what belongs to the launch.
  void retire() { watch.reset(); }

  Dim3 position() const {
    return {context.index[0] + seats[0].blocksPassed, context.index[1], context.index[2]};
  }

  /// The thread that ran last. The warp engine names it only before a trap, a service or a call.
  unsigned lastThread() const { return lastSeat->thread; }
  /// Raises the fault in a thread that waits, so that it is reported with that thread's stack.
  [[noreturn]] void failInDeadlock();

  // Compiled code calls these: see passes/Abi.h.
  static uint32_t threadWait(abi::StrandContext *strand, abi::Wait kind, uint32_t first,
                             uint64_t second, uint32_t third);
  [[noreturn]] static void threadExit(abi::StrandContext *strand);
  static LaneMask warpCollective(abi::StrandContext *strand, abi::Wait kind, LaneMask lanes,
                                 const abi::CollectiveOperands *operands);
  static LaneMask warpWait(abi::StrandContext *strand, abi::Wait kind, LaneMask lanes, uint32_t id,
                           uint32_t threads, LaneMask votes);
  static LaneMask multiply(abi::StrandContext *strand, abi::Wait kind, LaneMask lanes,
                           uint32_t product, ir::Fragments *own);
  static const uint64_t *event(abi::StrandContext *strand, uint32_t site, uint32_t warp,
                               LaneMask lanes, LaneMask group);

private:
  /// A native stack, with the context of the code that runs on it.
  struct Seat : abi::StrandContext {
    Block *owner;
    unsigned warp;
    unsigned occupant; ///< The strand whose frames are on the stack.
  };

  struct Strand {
    LaneMask lanes;
    unsigned seat;
    uint32_t place;                ///< Its position, if it is part of a warp that was split.
    fcontext_t resumeAt;           ///< Null before it starts.
    std::vector<std::byte> frames; ///< Its stack, while another strand occupies the seat.
  };

  struct Warp {
    LaneMask spinning, atPosition;
    LaneMask idle; ///< Within `atPosition`: they only share a strand with lanes that are there.
    std::array<uint16_t, abi::warpSize> strandOf;
    /// Where strands that hold a part of the warp put their operands together.
    std::unique_ptr<ir::Fragments> fragments;
    LaneMask unmultiplied = 0;
  };

  Outcome runStrands();
  void startStrands();
  bool runWarp(unsigned warp);
  std::span<const uint32_t> positionOf(const Strand &strand) const;
  LaneMask earliestLanes(unsigned warp) const;
  unsigned split(unsigned strand, LaneMask leaving);
  void saveFrames(Strand &strand);
  void resume(unsigned strand);
  void wait(unsigned warp, abi::Wait kind, LaneMask lanes, uint32_t id, uint32_t threads,
            LaneMask votes);
  LaneMask suspend(Seat &seat);
  LaneMask readyLanes(unsigned warp) const;
  static void fiberMain(transfer_t from);

  std::unique_ptr<BlockMemory> memory;
  const Launch *launch = nullptr;
  abi::BlockContext context;
  unsigned threads = 0, warpCount = 0, spins = 0;

  Stacks stacks;
  std::vector<Seat> seats;
  std::vector<Strand> strands;
  std::array<Warp, Rendezvous::maxWarps> warps;
  Rendezvous rendezvous;
  std::optional<Watch> watch;
  std::array<LaneMask, Rendezvous::maxWarps> polling{}; ///< Since the last `judgeStall`.
  Shuffle shuffle;
  const Seat *lastSeat = nullptr;
  bool deadlocked = false;
  fcontext_t scheduler = nullptr;
};

} // namespace softwarp::engine
