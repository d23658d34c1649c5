// Launches that run alone.
//
// Under a debugger, -deviceemu or --seed, one CUDA thread of the process runs at a time. Streams
// stay asynchronous, so their launches take turns, in the order in which the program made them. A
// launch whose turn it is may be held up by a later one, through an event or the host; after a
// moment the others go ahead without it.
#pragma once

#include <memory>

namespace softwarp::jit {
struct CompiledKernel;
}

namespace softwarp::engine {

class Turn {
public:
  /// Joins the end of the queue.
  Turn();
  Turn(const Turn &) = delete;
  Turn &operator=(const Turn &) = delete;
  ~Turn() { end(); }

  void take();
  /// For a launch that only polls: lets those go first that are ready.
  void offer();
  void end();

private:
  bool ready = false, late = false;
};

/// Null for a kernel that runs alongside others.
std::shared_ptr<Turn> reserveTurn(const jit::CompiledKernel &kernel);

} // namespace softwarp::engine
