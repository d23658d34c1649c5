#include "device/mpi/CudaAware.h"

#include "device/Context.h"
#include "device/Observer.h"
#include "device/mpi/Imports.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

#include <dlfcn.h>

using namespace llvm;

namespace softwarp::device::mpi {
namespace {

using Word = uintptr_t;
/// As many as MPI_Rget_accumulate has. To pass on more than a call has does no harm.
using Arguments = std::array<Word, 13>;

struct Call {
  StringLiteral name, signature;
};

constexpr Call calls[] = {
#define CALL(name, signature) {"MPI_" #name, signature},
#include "device/mpi/Calls.def"
#undef CALL
};

/// Each call has a second name with a P in front, which Fortran's bindings use.
constexpr size_t entryCount = 2 * std::size(calls);
std::atomic<void *> originals[entryCount];
std::atomic<void *> library;

template <class... Parameters> void ask(const char *query, Parameters... arguments) {
  reinterpret_cast<int (*)(Parameters...)>(dlsym(library, query))(arguments...);
}

/// The bytes of one element, unless the type has gaps.
std::optional<uint64_t> denseSize(Word type) {
  int size = 0;
  intptr_t start = 0, extent = 0, firstByte = 0, span = 0;
  ask("PMPI_Type_size", type, &size);
  ask("PMPI_Type_get_extent", type, &start, &extent);
  ask("PMPI_Type_get_true_extent", type, &firstByte, &span);
  return firstByte == 0 && span == size && extent == size ? std::optional(size) : std::nullopt;
}

/// How much of the buffer at `index` the call is known to use, if it is known.
std::optional<uint64_t> extentOf(StringRef signature, const Arguments &arguments, size_t index) {
  if (isUpper(signature[index]))
    return std::nullopt;
  const size_t count = signature.find('n', index), type = count + 1, peer = count + 2;
  // Implementations differ in which negative rank is none, and which is any.
  if (int(arguments[count]) < 0 ||
      (signature.substr(peer).starts_with("p") && int(arguments[peer]) < 0))
    return std::nullopt;
  return transformOptional(denseSize(arguments[type]),
                           [&](uint64_t size) { return size * unsigned(arguments[count]); });
}

/// To a tool, the call is work that the host does at once, without waiting for any stream.
void tellTool(const Call &call, const Arguments &arguments, size_t index, const Memory &memory,
              const Allocation &allocation) {
  const DeviceAddress start{arguments[index]};
  const char letter = call.signature[index];
  const std::optional<uint64_t> bytes = extentOf(call.signature, arguments, index);
  if (toLower(letter) != 'r' && (!bytes || letter == 'b')) {
    const uint64_t rest = allocation.bytes - (start - allocation.start);
    observer->exposed({start, std::min(bytes.value_or(rest), rest)});
  }
  if (bytes.value_or(0) == 0 || !allocation.context)
    return;

  const Access access{
      .start = start, .width = *bytes, .use = letter == 'w' ? Use::Write : Use::Read};
  const std::shared_ptr<Tracker> tracker =
      observer->track(*allocation.context->legacyStream(),
                      activity::LibraryCall{call.name, /*onlyMoves=*/true}, /*synchronous=*/true);
  tracker->queued({});
  tracker->started();
  if (errorToBool(memory.checkRange(allocation, {start, *bytes}, access.use)))
    tracker->refused(access);
  else
    tracker->accessed(access);
  tracker->finished();
  tracker->awaited();
}

Word forward(size_t entry, Arguments arguments) {
  static const Memory &memory = cantFail(Memory::get());
  const Call &call = calls[entry / 2];
  for (const auto [index, letter] : enumerate(call.signature)) {
    const DeviceAddress address{arguments[index]};
    if (!StringRef("rwbRW").contains(letter) || !memory.space.front().contains(address))
      continue;
    // Freed memory keeps its address, at which the fault has an explanation.
    const AllocationRef allocation = memory.find(address);
    if (allocation && observer)
      tellTool(call, arguments, index, memory, *allocation);
    // The checker protects the host's view of pinned and managed memory too.
    if (allocation && (observer || !allocation->hostCanTouch()))
      arguments[index] = Word(allocation->bytesAt(address));
  }
  return std::apply(
      [&](auto... words) {
        return reinterpret_cast<Word (*)(decltype(words)...)>(originals[entry].load())(words...);
      },
      arguments);
}

template <size_t entry>
Word wrapper(Word a, Word b, Word c, Word d, Word e, Word f, Word g, Word h, Word i, Word j, Word k,
             Word l, Word m) {
  return forward(entry, {a, b, c, d, e, f, g, h, i, j, k, l, m});
}

constexpr auto wrappers = []<size_t... entries>(std::index_sequence<entries...>) {
  return std::array{wrapper<entries>...};
}(std::make_index_sequence<entryCount>());

int supportsCuda() { return 1; }

/// `symbol` ends in a zero.
void *replacementFor(StringRef symbol) {
  if (symbol == "MPIX_Query_cuda_support")
    return reinterpret_cast<void *>(supportsCuda);
  StringRef name = symbol;
  const bool isSecondName = name.consume_front("P");
  if (!name.starts_with("MPI_"))
    return nullptr;
  const Call *call = find_if(calls, [&](const Call &each) { return each.name == name; });
  if (call == std::end(calls))
    return nullptr;
  // A profiler of MPI may come before the library, which in turn may be private to a plug-in.
  void *original = dlsym(RTLD_DEFAULT, symbol.data());
  if (!original && !(original = dlsym(library, symbol.data())))
    return nullptr;
  const size_t entry = 2 * (call - calls) + isSecondName;
  originals[entry] = original;
  return reinterpret_cast<void *>(wrappers[entry]);
}

/// It is then kept loaded.
void *findLibrary(ArrayRef<Binary> binaries) {
  for (const Binary &binary : binaries)
    if (sys::path::filename(binary.path).starts_with("libmpi"))
      if (void *handle = dlopen(binary.path.c_str(), RTLD_LAZY | RTLD_NOLOAD);
          handle && dlsym(handle, "PMPI_Type_size"))
        return handle;
  return nullptr;
}

} // namespace

void makeCudaAware() {
  static std::atomic<uint64_t> covered;
  const uint64_t count = loadCount();
  if (covered == count)
    return;
  const std::vector<Binary> binaries = loadedBinaries();
  if (!library)
    library = findLibrary(binaries);
  if (library)
    for (const Binary &binary : binaries)
      redirectImports(binary, replacementFor);
  covered = count;
}

} // namespace softwarp::device::mpi
