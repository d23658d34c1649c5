#include "engine/Helpers.h"

#include "engine/Worker.h"
#include "support/Cores.h"
#include "support/Spin.h"

#include <thread>
#include <utility>

namespace softwarp::engine {
namespace {

constexpr std::chrono::microseconds briefLaunch(20), watchInterval(500);

} // namespace

Helpers &Helpers::get() {
  static Helpers helpers;
  return helpers;
}

Helpers::Helpers() : count(workerCount() - 1) {}

void Helpers::run(Grid &grid) {
  Job job{grid};
  post(job);
  const Clock::time_point start = Clock::now();
  work(grid, 0);
  const std::chrono::duration<double> took = Clock::now() - start;

  spinUntil([&] { return job.helping == 0; });
  Lock lock = lockBriefly(mutex);
  std::erase(jobs, &job);
  left.wait(lock, [&] { return job.helping == 0; });
  blockTimes[grid.launch.kernel] = took * (1 + job.joined) / grid.launch.grid.volume();
}

void Helpers::post(Job &job) {
  Lock lock = lockBriefly(mutex);
  for (; started < count; ++started)
    std::thread([this, index = started + 1] { help(index); }).detach();
  jobs.push_back(&job);
  postedLately = true;
  if ((watched || lingering) && looksBrief(job.grid)) {
    job.wantsHelp = Clock::now() + watchInterval;
    return;
  }
  ++calls;
  lock.unlock();
  called.notify_all();
}

bool Helpers::looksBrief(const Grid &grid) const {
  const auto known = blockTimes.find(grid.launch.kernel);
  return known != blockTimes.end() && known->second * grid.launch.grid.volume() < briefLaunch;
}

Helpers::Job *Helpers::openJob() const {
  for (Job *job : jobs)
    if (!job->grid.exhausted() && job->wantsHelp <= Clock::now())
      return job;
  return nullptr;
}

Helpers::Job &Helpers::awaitJob(Lock &lock) {
  for (;;) {
    if (Job *job = openJob())
      return *job;
    if (!watched && (std::exchange(postedLately, false) || !jobs.empty()))
      keepWatch(lock);
    else
      called.wait(lock);
  }
}

void Helpers::keepWatch(Lock &lock) {
  watched = true;
  called.wait_for(lock, watchInterval);
  watched = false;
  if (openJob())
    called.notify_all();
}

void Helpers::help(unsigned index) {
  for (Lock lock(mutex);;) {
    Job &job = awaitJob(lock);
    ++job.joined;
    ++job.helping;
    const uint64_t answered = calls;
    lock.unlock();
    work(job.grid, index);

    lock = lockBriefly(mutex);
    if (--job.helping == 0)
      left.notify_all();
    ++lingering;
    lock.unlock();
    spinUntil([&] { return calls != answered; }); // a stream's next launch comes at once
    lock = lockBriefly(mutex);
    --lingering;
  }
}

} // namespace softwarp::engine
