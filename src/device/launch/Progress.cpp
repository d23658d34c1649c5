#include "device/launch/Progress.h"

#include "device/Threads.h"
#include "device/code/Library.h"

#include "llvm/Support/FormatVariadic.h"

#include <cstdio>
#include <thread>
#include <unistd.h>

using namespace std::chrono_literals;

namespace softwarp::device {
namespace {

constexpr std::chrono::milliseconds patience = 3s, refreshInterval = 250ms;
/// With it, the line fits 80 columns. One that wrapped could not be redrawn.
constexpr size_t longestName = 28;

bool isOnTerminal() {
  static const bool terminal = isatty(STDERR_FILENO);
  return terminal;
}

} // namespace

/// Follows the oldest running launch, from a thread that ends whenever there is none.
class ProgressLine {
public:
  static ProgressLine &get() {
    static ProgressLine line;
    return line;
  }

  void add(const Progress &launch) {
    const std::lock_guard lock(mutex);
    launches.push_back(&launch);
    if (!hasThread)
      hasThread = !errorToBool(startThread("softwarp status", [this] { follow(); }));
  }

  void remove(const Progress &launch) {
    const std::lock_guard lock(mutex);
    if (launches.front() == &launch && std::exchange(shown, false))
      draw("");
    std::erase(launches, &launch);
  }

private:
  static void draw(const std::string &text) { std::fputs(("\r" + text + "\33[K").c_str(), stderr); }

  void follow() {
    for (bool going = true; going;) {
      std::this_thread::sleep_for(refreshInterval);
      const std::lock_guard lock(mutex);
      going = hasThread = !launches.empty();
      if (going && std::chrono::steady_clock::now() - launches.front()->start > patience)
        show(*launches.front());
    }
  }

  void show(const Progress &launch) {
    const std::string name = launch.kernel.displayName();
    const uint64_t finished = launch.finished;
    draw(llvm::formatv("softwarp: {0}: {1} of {2} blocks ({3:P0})",
                       llvm::StringRef(name).take_front(longestName), finished, launch.blocks,
                       double(finished) / double(launch.blocks)));
    shown = true;
  }

  std::mutex mutex;
  std::vector<const Progress *> launches;
  bool hasThread = false, shown = false;
};

Progress::Progress(const Kernel &kernel, uint64_t blocks)
    : kernel(kernel), blocks(blocks), watched(isOnTerminal()) {
  if (!watched)
    return;
  start = std::chrono::steady_clock::now();
  ProgressLine::get().add(*this);
}

void Progress::finish() {
  if (watched)
    ProgressLine::get().remove(*this);
}

} // namespace softwarp::device
