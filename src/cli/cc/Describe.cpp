#include "cli/cc/Describe.h"

#include "cli/Process.h"
#include "cli/Toolkit.h"
#include "cli/cc/Flags.h"

using namespace llvm;

namespace softwarp::cli::cc {
namespace {

void listArchitectures(const Job &job) {
  for (int number : frontend::listedArchitectures) {
    if (job.listVirtual && job.listReal)
      outs() << "arch=compute_" << number << ",code=sm_" << number << "\n";
    else
      outs() << (job.listVirtual ? "compute_" : "sm_") << number << "\n";
  }
}

} // namespace

bool answerQuestion(const Job &job) {
  constexpr StringLiteral name = "softwarp cc " SOFTWARP_VERSION ", a CUDA compiler for the CPU";
  if (job.goal == Goal::Version) {
    outs() << name << ", which stands in for:\n"
           << "nvcc: NVIDIA (R) Cuda compiler driver\n"
           << "Cuda compilation tools, release 13.0, V13.0.0\n";
  } else if (job.goal == Goal::Help) {
    outs() << name << "\n\nUsage: softwarp cc [FLAG | FILE]...\n\n";
    printFlags(outs());
  } else if (job.listVirtual || job.listReal) {
    listArchitectures(job);
  } else {
    return false;
  }
  return true;
}

void printLayout() {
  errs() << "#$ TOP=" << toolkitRoot() << "\n"
         << "#$ NVVMIR_LIBRARY_DIR=" << toolkitPath("nvvm/libdevice") << "\n"
         << "#$ INCLUDES=" << quoteWords({"-I" + toolkitPath("include")}) << "\n"
         << "#$ SYSTEM_INCLUDES=" << quoteWords({"-isystem", toolkitPath("include/cccl")}) << "\n"
         << "#$ LIBRARIES=" << quoteWords({"-L" + toolkitPath("lib64")}) << "\n";
}

} // namespace softwarp::cli::cc
