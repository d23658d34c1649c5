// A container is a fixed header, then the fields that `transfer` lists, in that order. Numbers are
// LEB128; strings and lists follow their length. Built programs hold containers, so any change
// here needs a new version, and the old ones must still be read.
#include "ir/Container.h"

#include "ir/Symbols.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/LEB128.h"
#include "llvm/Support/xxhash.h"

#include <cstring>

using namespace llvm;

namespace softwarp::ir {
namespace {

constexpr StringLiteral magic = "\x89SWARP\r\n";
constexpr uint32_t currentVersion = 3;

struct Header {
  char magic[8];
  support::ulittle32_t version;
  support::ulittle64_t size;    ///< Of the whole container.
  support::ulittle64_t hash[2]; ///< Of what follows the header.
};
static_assert(sizeof(Header) == 36);

void transfer(auto &archive, Parameter &parameter) { archive(parameter.offset, parameter.size); }

void transfer(auto &archive, KernelInfo &kernel) {
  archive(kernel.name, kernel.symbol, kernel.parameters, kernel.parameterBytes, kernel.maxThreads);
}

void transfer(auto &archive, Relocation &relocation) {
  archive(relocation.offset, relocation.symbol, relocation.addend);
}

void transfer(auto &archive, VariableInfo &variable) {
  archive(variable.name, variable.symbol, variable.storage, variable.size, variable.alignment,
          variable.weak, variable.initial, variable.relocations);
}

void transfer(auto &archive, Container &container, uint32_t version) {
  if (version >= 2)
    archive(container.oldestArchitecture);
  archive(container.relocatable, container.kernels, container.variables, container.bitcode);
  if (version >= 2)
    for (KernelInfo &kernel : container.kernels)
      archive(kernel.cluster.x, kernel.cluster.y, kernel.cluster.z, kernel.needsCluster,
              kernel.architecture);
  if (version >= 3)
    for (KernelInfo &kernel : container.kernels)
      archive(kernel.block.x, kernel.block.y, kernel.block.z);
}

template <class T>
concept Number = std::is_integral_v<T> || std::is_enum_v<T>;
template <class T>
concept Text = std::is_convertible_v<T, StringRef>;

class Writer {
public:
  explicit Writer(std::string &bytes) : out(bytes) {}
  void operator()(auto &...fields) { (write(fields), ...); }

private:
  template <class T> void write(T &field) {
    if constexpr (Number<T>) {
      encodeULEB128(uint64_t(field), out);
    } else if constexpr (Text<T>) {
      encodeULEB128(field.size(), out);
      out << field;
    } else {
      transfer(*this, field);
    }
  }

  template <class T> void write(std::vector<T> &list) {
    encodeULEB128(list.size(), out);
    for (T &element : list)
      write(element);
  }

  raw_string_ostream out;
};

/// Never reads outside its bytes. What it yields after a failure means nothing.
class Reader {
public:
  explicit Reader(StringRef bytes) : rest(bytes) {}
  void operator()(auto &...fields) { (read(fields), ...); }
  bool readEverything() const { return !failed && rest.empty(); }

private:
  uint64_t readNumber() {
    unsigned length = 0;
    const char *error = nullptr;
    uint64_t number = decodeULEB128(rest.bytes_begin(), &length, rest.bytes_end(), &error);
    failed |= error != nullptr;
    rest = rest.substr(length);
    return number;
  }

  template <class T> void read(T &field) {
    if constexpr (Number<T>) {
      uint64_t number = readNumber();
      field = T(number);
      failed |= uint64_t(field) != number;
    } else if constexpr (Text<T>) {
      uint64_t length = readNumber();
      failed |= length > rest.size();
      field = T(rest.take_front(length));
      rest = rest.substr(length);
    } else {
      transfer(*this, field);
    }
  }

  template <class T> void read(std::vector<T> &list) {
    for (uint64_t count = readNumber(); count && !failed; --count)
      read(list.emplace_back());
  }

  StringRef rest;
  bool failed = false;
};

bool fitsIn(uint64_t size, uint64_t offset, uint64_t length) {
  return offset <= size && length <= size - offset;
}

bool isConsistent(const KernelInfo &kernel) {
  return all_of(kernel.parameters, [&](Parameter parameter) {
    return fitsIn(kernel.parameterBytes, parameter.offset, parameter.size);
  });
}

bool isConsistent(const VariableInfo &variable) {
  return is_contained({Storage::Global, Storage::Constant, Storage::Managed}, variable.storage) &&
         isPowerOf2_64(variable.alignment) && variable.initial.size() <= variable.size &&
         all_of(variable.relocations, [&](const Relocation &relocation) {
           return fitsIn(variable.size, relocation.offset, sizeof(uint64_t));
         });
}

Error damaged(StringRef how) { return createStringError("the device code is damaged: " + how); }
Error foreign() { return createStringError("the device code was not built by softwarp"); }

XXH128_hash_t hashOfBody(StringRef container) {
  return xxh3_128bits(arrayRefFromStringRef(container.drop_front(sizeof(Header))));
}

} // namespace

std::string serialize(Container container) {
  std::string bytes(sizeof(Header), '\0');
  Writer writer(bytes);
  transfer(writer, container, currentVersion);

  auto &header = *reinterpret_cast<Header *>(bytes.data());
  XXH128_hash_t hash = hashOfBody(bytes);
  copy(magic, header.magic);
  header.version = currentVersion;
  header.size = bytes.size();
  header.hash[0] = hash.low64;
  header.hash[1] = hash.high64;
  return bytes;
}

Expected<size_t> containerSize(const void *start) {
  // This stops at the first difference, so `start` may as well be a short string.
  if (!start || std::strncmp(static_cast<const char *>(start), magic.data(), magic.size()) != 0)
    return foreign();
  const auto &header = *static_cast<const Header *>(start);
  if (header.version > currentVersion)
    return createStringError("the device code has format version " + Twine(header.version) +
                             ", and this softwarp reads up to version " + Twine(currentVersion) +
                             ": update softwarp, or rebuild the program with this one");
  if (header.version == 0 || header.size < sizeof(Header))
    return damaged("its header is invalid");
  return header.size;
}

Expected<Container> unpack(StringRef bytes) {
  if (bytes.size() < sizeof(Header))
    return bytes.starts_with(magic) ? damaged("it is cut short") : foreign();
  Expected<size_t> size = containerSize(bytes.data());
  if (!size)
    return size.takeError();
  if (*size > bytes.size())
    return damaged("it is cut short");
  bytes = bytes.take_front(*size);

  const auto &header = *reinterpret_cast<const Header *>(bytes.data());
  if (hashOfBody(bytes) != XXH128_hash_t{header.hash[0], header.hash[1]})
    return damaged("its checksum is wrong");

  Container container{};
  container.id = toHex(StringRef(reinterpret_cast<const char *>(header.hash), sizeof header.hash),
                       /*LowerCase=*/true);
  Reader reader(bytes.drop_front(sizeof(Header)));
  transfer(reader, container, header.version);
  auto consistent = [](const auto &item) { return isConsistent(item); };
  if (!reader.readEverything() || !all_of(container.kernels, consistent) ||
      !all_of(container.variables, consistent))
    return damaged("its manifest is invalid");
  return container;
}

} // namespace softwarp::ir
