#include "engine/debug/Turn.h"

#include "jit/CompiledKernel.h"
#include "support/Settings.h"

#include <algorithm>
#include <condition_variable>
#include <list>
#include <mutex>

namespace softwarp::engine {
namespace {

constexpr std::chrono::milliseconds patience{250};

struct Queue {
  std::mutex mutex;
  std::condition_variable changed;
  std::list<Turn *> turns;
  const Turn *running = nullptr;
};

Queue &queue() {
  static Queue instance;
  return instance;
}

} // namespace

Turn::Turn() {
  const std::lock_guard lock(queue().mutex);
  queue().turns.push_back(this);
}

void Turn::take() {
  auto &[mutex, changed, turns, running] = queue();
  std::unique_lock lock(mutex);
  if (std::ranges::find(turns, this) == turns.end())
    turns.push_back(this);
  ready = true;
  const auto counts = [](const Turn *turn) { return turn->ready || !turn->late; };
  while (running || *std::ranges::find_if(turns, counts) != this)
    if (changed.wait_for(lock, patience) == std::cv_status::timeout && !running)
      for (Turn *turn : turns)
        turn->late = true;
  running = this;
}

void Turn::offer() {
  {
    const std::lock_guard lock(queue().mutex);
    if (std::ranges::count_if(queue().turns, &Turn::ready) == 1)
      return;
  }
  end();
  take();
}

void Turn::end() {
  auto &[mutex, changed, turns, running] = queue();
  const std::lock_guard lock(mutex);
  if (const auto place = std::ranges::find(turns, this); place != turns.end())
    turns.erase(place);
  if (running == this)
    running = nullptr;
  changed.notify_all();
}

std::shared_ptr<Turn> reserveTurn(const jit::CompiledKernel &kernel) {
  const bool alone = kernel.facts.emulated || kernel.facts.debuggable || settings().seed;
  return alone ? std::make_shared<Turn>() : nullptr;
}

} // namespace softwarp::engine
