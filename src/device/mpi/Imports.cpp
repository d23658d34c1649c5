#include "device/mpi/Imports.h"

#include "llvm/ADT/STLExtras.h"

#include <dlfcn.h>
#include <mutex>
#include <sys/mman.h>
#include <unistd.h>

using namespace llvm;

namespace softwarp::device::mpi {
namespace {

const ElfW(Phdr) * findSegment(const Binary &binary, unsigned type) {
  const auto *found = find_if(binary.segments, [&](auto &each) { return each.p_type == type; });
  return found == binary.segments.end() ? nullptr : found;
}

class DynamicSection {
public:
  DynamicSection(const Binary &binary, const ElfW(Phdr) & segment)
      : base(binary.base), entries(reinterpret_cast<const ElfW(Dyn) *>(base + segment.p_vaddr)) {}

  uint64_t number(int64_t tag) const {
    for (const ElfW(Dyn) *entry = entries; entry->d_tag != DT_NULL; ++entry)
      if (entry->d_tag == tag)
        return entry->d_un.d_val;
    return 0;
  }

  /// The loader has added the base already, unless the section is read-only.
  template <class T> const T *table(int64_t tag) const {
    const uint64_t address = number(tag);
    return reinterpret_cast<const T *>(address < base ? base + address : address);
  }

  ArrayRef<ElfW(Rela)> relocations(int64_t start, int64_t bytes) const {
    return {table<ElfW(Rela)>(start), number(bytes) / sizeof(ElfW(Rela))};
  }

private:
  uintptr_t base;
  const ElfW(Dyn) * entries;
};

/// The loader may have sealed the slot's page once it had filled it.
void overwrite(const Binary &binary, uintptr_t offset, void *value) {
  const uintptr_t pageBytes = getpagesize();
  const ElfW(Phdr) *sealed = findSegment(binary, PT_GNU_RELRO);
  const bool isSealed = sealed && offset >= sealed->p_vaddr &&
                        offset < ((sealed->p_vaddr + sealed->p_memsz) & -pageBytes);
  void *page = reinterpret_cast<void *>((binary.base + offset) & -pageBytes);
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  if (isSealed && mprotect(page, pageBytes, PROT_READ | PROT_WRITE) != 0)
    return;
  __atomic_store_n(reinterpret_cast<void **>(binary.base + offset), value, __ATOMIC_RELEASE);
  if (isSealed)
    mprotect(page, pageBytes, PROT_READ);
}

} // namespace

uint64_t loadCount() {
  uint64_t count = 0;
  dl_iterate_phdr(
      [](dl_phdr_info *info, size_t, void *result) {
        *static_cast<uint64_t *>(result) = info->dlpi_adds;
        return 1;
      },
      &count);
  return count;
}

std::vector<Binary> loadedBinaries() {
  std::vector<Binary> binaries;
  dl_iterate_phdr(
      [](dl_phdr_info *info, size_t, void *result) {
        static_cast<std::vector<Binary> *>(result)->push_back(
            {info->dlpi_name, info->dlpi_addr, {info->dlpi_phdr, info->dlpi_phnum}});
        return 0;
      },
      &binaries);
  return binaries;
}

void redirectImports(const Binary &binary, function_ref<void *(StringRef)> replacement) {
  // This waits until another thread has finished loading it, and keeps it loaded.
  const std::unique_ptr<void, int (*)(void *)> held(
      dlopen(binary.path.empty() ? nullptr : binary.path.c_str(), RTLD_LAZY | RTLD_NOLOAD),
      dlclose);
  const ElfW(Phdr) *segment = held ? findSegment(binary, PT_DYNAMIC) : nullptr;
  if (!segment)
    return;
  const DynamicSection section(binary, *segment);
  const auto *symbols = section.table<ElfW(Sym)>(DT_SYMTAB);
  const char *names = section.table<char>(DT_STRTAB);
  // The first relocations, and most of them, name no symbol.
  for (const ArrayRef relocations :
       {section.relocations(DT_RELA, DT_RELASZ).drop_front(section.number(DT_RELACOUNT)),
        section.relocations(DT_JMPREL, DT_PLTRELSZ)})
    for (const ElfW(Rela) & relocation : relocations) {
      // An import with a value stands for the function in the whole process, and would call itself.
      const ElfW(Sym) &symbol = symbols[ELF64_R_SYM(relocation.r_info)];
      if (symbol.st_shndx == SHN_UNDEF && symbol.st_value == 0)
        if (void *target = replacement(names + symbol.st_name))
          overwrite(binary, relocation.r_offset, target);
    }
}

} // namespace softwarp::device::mpi
