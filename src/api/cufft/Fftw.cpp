// A plan of cuFFT's serves both directions, in place and not, at any address. One of FFTW's serves
// one such case, so those are made as they are needed. They are made by estimate and not by timing
// trials, so that planning is quick and every run gives the same bits.
#include "api/cufft/Fftw.h"

#include "support/Cores.h"

#include <fftw3.h>

namespace softwarp::api::cufft {
namespace {

/// A smaller transform is over before another thread has woken.
constexpr uint64_t elementsPerThread = 1 << 15;

/// FFTW's planner is not reentrant. Running a plan is.
std::mutex plannerMutex;

template <class Real> struct Fftw;

#define DEFINE_PRECISION(Real, prefix)                                                             \
  template <> struct Fftw<Real> {                                                                  \
    using Plan = prefix##_plan;                                                                    \
    using Complex = prefix##_complex;                                                              \
    static constexpr auto initThreads = prefix##_init_threads;                                     \
    static constexpr auto setThreads = prefix##_plan_with_nthreads;                                \
    static constexpr auto alignmentOf = prefix##_alignment_of;                                     \
    static constexpr auto planComplex = prefix##_plan_guru64_dft;                                  \
    static constexpr auto planFromReal = prefix##_plan_guru64_dft_r2c;                             \
    static constexpr auto planToReal = prefix##_plan_guru64_dft_c2r;                               \
    static constexpr auto runComplex = prefix##_execute_dft;                                       \
    static constexpr auto runFromReal = prefix##_execute_dft_r2c;                                  \
    static constexpr auto runToReal = prefix##_execute_dft_c2r;                                    \
    static constexpr auto destroy = prefix##_destroy_plan;                                         \
  };
DEFINE_PRECISION(float, fftwf)
DEFINE_PRECISION(double, fftw)

template <class Real> class FftwTransformer : public Transformer, Fftw<Real> {
public:
  explicit FftwTransformer(const Shape &shape) : shape(shape) {}

  ~FftwTransformer() override {
    const std::lock_guard lock(plannerMutex);
    for (const auto &entry : plans)
      Api::destroy(entry.second);
  }

  void run(void *input, void *output, bool inPlace, int direction) override {
    std::unique_ptr<Real[]> copy;
    if (input == output ? !isSameLayout() : toReal() && shape.sizes.size() > 1) {
      const uint64_t count =
          footprintOf(shape.axesOf(shape.input, inPlace)).span() * (fromReal() ? 1 : 2);
      copy = std::make_unique_for_overwrite<Real[]>(count);
      input = std::memcpy(copy.get(), input, count * sizeof(Real));
    }
    const Arrays arrays{input, output};
    const Plan plan = planFor(arrays, inPlace, direction);
    if (fromReal())
      Api::runFromReal(plan, arrays.realInput(), arrays.complexOutput());
    else if (toReal())
      Api::runToReal(plan, arrays.complexInput(), arrays.realOutput());
    else
      Api::runComplex(plan, arrays.complexInput(), arrays.complexOutput());
  }

private:
  using Api = Fftw<Real>;
  using Plan = Api::Plan;

  struct Arrays {
    Real *realInput() const { return static_cast<Real *>(input); }
    Real *realOutput() const { return static_cast<Real *>(output); }
    auto *complexInput() const { return static_cast<Api::Complex *>(input); }
    auto *complexOutput() const { return static_cast<Api::Complex *>(output); }

    void *input, *output;
  };

  bool fromReal() const { return !isComplex(shape.input.type); }
  bool toReal() const { return !isComplex(shape.output.type); }

  /// Whether each row of the output lies where its input was, which FFTW needs to work in place.
  bool isSameLayout() const {
    const Shape::Axes from = shape.axesOf(shape.input, true), to = shape.axesOf(shape.output, true);
    for (size_t axis = 0; axis + 1 < from.size(); ++axis)
      if (from[axis].count > 1 &&
          from[axis].stride * (toReal() ? 2 : 1) != to[axis].stride * (fromReal() ? 2 : 1))
        return false;
    return from.back().stride == to.back().stride &&
           (from.back().stride == 1 || !(fromReal() || toReal()));
  }

  Plan planFor(Arrays arrays, bool inPlace, int direction) {
    const std::lock_guard lock(plannerMutex);
    Plan &plan =
        plans[{inPlace, arrays.input == arrays.output, direction,
               Api::alignmentOf(arrays.realInput()), Api::alignmentOf(arrays.realOutput())}];
    if (!plan)
      plan = makePlan(arrays, inPlace, direction);
    assert(plan &&
           "FFTW has a plan for any layout that is out of place, or the same on both sides");
    return plan;
  }

  Plan makePlan(Arrays arrays, bool inPlace, int direction) const {
    const Shape::Axes from = shape.axesOf(shape.input, inPlace),
                      to = shape.axesOf(shape.output, inPlace);
    llvm::SmallVector<fftw_iodim64, 4> axes;
    uint64_t elements = 1;
    for (size_t axis = 0; axis < from.size(); ++axis) {
      axes.push_back(
          {std::max(from[axis].count, to[axis].count), from[axis].stride, to[axis].stride});
      elements *= axes.back().n;
    }
    Api::initThreads();
    Api::setThreads(int(std::clamp<uint64_t>(elements / elementsPerThread, 1, workerCount())));

    const int rank = int(shape.sizes.size());
    if (fromReal())
      return Api::planFromReal(rank, &axes[1], 1, &axes[0], arrays.realInput(),
                               arrays.complexOutput(), FFTW_ESTIMATE);
    if (!toReal())
      return Api::planComplex(rank, &axes[1], 1, &axes[0], arrays.complexInput(),
                              arrays.complexOutput(), direction, FFTW_ESTIMATE);
    // With more dimensions FFTW cannot keep its input, and is given a copy.
    const unsigned keep = rank == 1 && arrays.input != arrays.output ? FFTW_PRESERVE_INPUT : 0;
    return Api::planToReal(rank, &axes[1], 1, &axes[0], arrays.complexInput(), arrays.realOutput(),
                           FFTW_ESTIMATE | keep);
  }

  const Shape shape;
  std::map<std::array<int, 5>, Plan> plans;
};

} // namespace

std::shared_ptr<Transformer> Transformer::create(const Shape &shape) {
  if (partOf(shape.input.type) == CUDA_R_64F)
    return std::make_shared<FftwTransformer<double>>(shape);
  return std::make_shared<FftwTransformer<float>>(shape);
}

Type Transformer::workingTypeOf(Type type) {
  return partOf(type) == CUDA_R_64F ? type : isComplex(type) ? CUDA_C_32F : CUDA_R_32F;
}

} // namespace softwarp::api::cufft
