// Takes a warp's accesses apart into spans, and hands each to the checks that look at memory.
#pragma once

#include "check/kernel/Origins.h"
#include "check/kernel/races/Races.h"
#include "engine/Observer.h"
#include "support/X86.h"

namespace softwarp::check {

/// What the launch's blocks share, and which of its accesses each check must see.
struct AccessPlan {
  bool findsRaces, followsValues, keepsFootprint, hasSystemFence;
  /// By passes::Target: whether the launch cannot write there, so that reads cannot race.
  std::vector<bool> isReadOnly;
};

/// For one resident block.
class Accesses {
public:
  Accesses(const Scene &scene, const AccessPlan &plan, Pages &pages, Ordering &ordering)
      : scene(scene), plan(plan), pages(pages), ordering(ordering),
        races(scene, ordering, pages.budget), origins(scene) {}

  void start(ThreadId first, AddressRange shared);
  bool sharedIsDefined();
  /// The memory has no past: it is a local, say, or comes from malloc.
  void renew(AddressRange range);

  bool access(const engine::Event &event);
  void acquire(const engine::Event &event);
  void copy(const engine::Event &event);
  void copyLanded(AddressRange to, unsigned thread, bool byWaiter);
  void use(const engine::Event &event);

private:
  struct Job;

  bool takeApart(const engine::Event &event);
  [[SOFTWARP_WIDE_VECTORS]] bool takeApartWithWideVectors(const engine::Event &event);
  template <unsigned width> void visit(Job &job, const Span &span);
  void visitBytes(Job &job, unsigned lane);
  void loadShadows(Job &job, const Span &span);
  void storeShadows(Job &job, const Span &span);
  void recordRange(uint32_t site, unsigned thread, AddressRange range, bool writes);
  template <class Visit> void forEachPart(AddressRange range, Visit visit);

  const Scene &scene;
  const AccessPlan &plan;
  Pages::View pages;
  Ordering &ordering;
  Races races;
  Origins origins;
  ThreadId firstThread = 0;
  AddressRange shared{},
      unproven{}; ///< The second is the end of the first, which may be undefined.
};

} // namespace softwarp::check
