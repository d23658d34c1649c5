// softwarp-cc, the compiler driver behind `softwarp cc` and `nvcc`. It compiles in this process,
// and starts another to link.
#include "cli/Bundle.h"
#include "cli/Toolkit.h"
#include "cli/cc/Describe.h"
#include "cli/cc/Flags.h"
#include "cli/cc/HostCompiler.h"
#include "cli/cc/Link.h"
#include "cli/cc/MakeRules.h"
#include "ptx/Envelope.h"
#include "support/Files.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Signals.h"

#include <deque>

using namespace llvm;

namespace softwarp::cli::cc {
namespace {

using frontend::Language;
using frontend::Product;

constexpr StringLiteral standardOutput = "-";

Error writeOutput(StringRef path, StringRef bytes) {
  bool isOpen = false;
  std::error_code error = writeFile(path, [&](raw_ostream &out) {
    isOpen = true;
    out << bytes;
  });
  if (error && isOpen && sys::fs::is_regular_file(path))
    error = sys::fs::remove(path) ?: error; // make would take half a file for a whole one
  return error ? createStringError("cannot write '" + path + "': " + error.message())
               : Error::success();
}

std::string withSuffix(StringRef path, StringRef suffix) {
  SmallString<128> result(path);
  sys::path::replace_extension(result, suffix);
  return result.str().str();
}

class Driver {
public:
  explicit Driver(Job job) : job(std::move(job)) {
    this->job.compiler.headers = toolkitPath("include");
  }

  Error perform() {
    if (Error error = checkInputs())
      return error;
    Expected<std::vector<std::string>> fromWrapper = wrapperFlags(job);
    if (!fromWrapper)
      return fromWrapper.takeError();
    append_range(job.compiler.flags, *fromWrapper);
    switch (job.goal) {
    case Goal::Link:
      return job.bundle ? writeBundle() : link(job.output.value_or("a.out"));
    case Goal::Archive:
      return archive(job.output.value_or("a.a"));
    case Goal::DeviceLink:
      return writeEmptyObject();
    case Goal::Compile:
      return translateEach(Product::Object, ".o");
    case Goal::Cubin:
      return translateEach(Product::Container, ".cubin");
    case Goal::Fatbin:
      return translateEach(Product::Container, ".fatbin");
    case Goal::Ptx:
      return translateEach(Product::Container, ".ptx");
    case Goal::Preprocess:
      return translateEach(Product::Preprocessed);
    case Goal::KernelIR:
      return translateEach(Product::KernelIR);
    default:
      return translateEach(Product::Dependencies);
    }
  }

private:
  std::vector<std::string> files() const {
    std::vector<std::string> paths;
    for (const Input &input : job.inputs)
      if (input.kind == Input::File)
        paths.push_back(input.text);
    return paths;
  }

  std::vector<std::string> sources() const {
    std::vector<std::string> paths = files();
    erase_if(paths, [&](StringRef path) { return !languageOf(path, job); });
    return paths;
  }

  Error checkInput(const std::string &path) const {
    if (sys::fs::get_file_type(path) == sys::fs::file_type::fifo_file)
      return createStringError("'" + path + "' is a pipe, but inputs are read more than once");
    file_magic kind;
    if (std::error_code error = identify_magic(path, kind))
      return createStringError("cannot read '" + path + "': " + error.message());
    if (job.output && sys::fs::equivalent(path, *job.output))
      return createStringError("'" + path + "' is both an input and the output");
    if (languageOf(path, job))
      return Error::success();
    // Makefiles give a compilation their libraries too.
    if (!is_contained({Goal::Link, Goal::Archive, Goal::DeviceLink}, job.goal) && sources().empty())
      return createStringError("'" + path + "' is not a source file; -x cu would make it one");
    if (kind == file_magic::unknown && !is_contained({".a", ".so"}, sys::path::extension(path)))
      return createStringError("'" + path + "' is not a source file, an object or a library");
    return Error::success();
  }

  Error checkInputs() const {
    Error errors = files().empty() ? createStringError("no input files") : Error::success();
    for (const std::string &path : files())
      errors = joinErrors(std::move(errors), checkInput(path));
    return errors;
  }

  /// Where a source's product goes when -o does not say.
  std::string defaultOutput(StringRef source, StringRef suffix) const {
    SmallString<128> path(job.outputFolder);
    sys::path::append(path, sys::path::filename(source));
    return withSuffix(path, suffix);
  }

  void announce(const Command &step) const {
    if (job.verbose || job.dryRun)
      errs() << "#$ " << quoteWords(step) << "\n";
  }

  /// Every output comes about through this, which is where -dryrun and -clean act.
  Error produce(StringRef output, function_ref<Error()> write) const {
    if (job.dryRun)
      return Error::success();
    if (!job.clean)
      return write();
    std::error_code error =
        sys::fs::is_regular_file(output) ? sys::fs::remove(output) : std::error_code();
    return error ? createFileError(output, error) : Error::success();
  }

  Error write(StringRef output, StringRef bytes) const {
    return produce(output, [&] { return writeOutput(output, bytes); });
  }

  Error execute(StringRef output, const Command &command) const {
    announce(command);
    return produce(output, [&] { return runAndWait(command); });
  }

  Expected<frontend::Compiled> compile(StringRef source, Product product) {
    announce({"compile", "-arch", "compute_" + utostr(job.compiler.architecture), source.str()});
    if (job.dryRun || job.clean)
      return frontend::Compiled{.filesRead = {{source.str(), false}}};
    frontend::Options options = job.compiler;
    options.language = *languageOf(source, job);
    options.product = product;
    Expected<frontend::Compiled> compiled = frontend::compile(source, options, errs());
    if (!compiled)
      return handleErrors(compiled.takeError(),
                          [](const frontend::Diagnosed &) { return make_error<Failure>(1); });
    append_range(filesRead, compiled->filesRead);
    return compiled;
  }

  /// `target` is what make knows the result as.
  Error translate(StringRef source, Product product, StringRef output, StringRef target) {
    Expected<frontend::Compiled> compiled = compile(source, product);
    if (!compiled)
      return compiled.takeError();
    const DependencyOptions &rules = job.dependencies;
    auto writeRule = [&](const std::string &file) {
      return write(rules.file.value_or(file), makeRule(target, compiled->filesRead, rules));
    };
    if (product == Product::Dependencies)
      return writeRule(output.str());
    if (rules.withCompile)
      if (Error error = writeRule(withSuffix(target, ".d")))
        return error;
    if (job.goal != Goal::Ptx)
      return write(output, compiled->bytes);
    Expected<std::string> text =
        ptx::makeEnvelope(compiled->bytes, "sm_" + utostr(job.compiler.architecture));
    return text ? write(output, *text) : text.takeError();
  }

  /// A product with no suffix goes to standard output.
  Error translateEach(Product product, StringRef suffix = "") {
    if ((job.output || job.dependencies.file) && sources().size() > 1)
      return createStringError("-o and -MF name one file, but there are several sources");
    Error errors = Error::success();
    for (const std::string &source : sources()) {
      std::string output = job.output.value_or(suffix.empty() ? standardOutput.str()
                                                              : defaultOutput(source, suffix));
      std::string target = suffix.empty() ? defaultOutput(source, ".o") : output;
      errors = joinErrors(std::move(errors), translate(source, product, output, target));
    }
    return errors;
  }

  Error writeEmptyObject() {
    job.language = Language::C;
    job.compiler = {.headers = job.compiler.headers, .memoryFiles = {{"device_link.c", ""}}};
    Expected<frontend::Compiled> empty = compile("device_link.c", Product::Object);
    if (!empty)
      return empty.takeError();
    return write(job.output.value_or("a_dlink.o"), empty->bytes);
  }

  /// A new file that goes when the driver ends, even by a signal.
  Expected<std::string> scratchFile(StringRef name, StringRef suffix) {
    std::string prefix = name.take_front(64).str();
    erase(prefix, '%');
    SmallString<128> path;
    if (std::error_code error = sys::fs::createTemporaryFile(prefix, suffix, path))
      return createStringError("cannot make a temporary file: " + error.message());
    sys::RemoveFileOnSignal(path);
    scratch.emplace_back(path);
    return path.str().str();
  }

  /// Replaces a source by its object.
  Error compileForLink(Input &input) {
    Expected<std::string> object = scratchFile(sys::path::stem(input.text), "o");
    if (!object)
      return object.takeError();
    std::string source = std::exchange(input.text, *object);
    return translate(source, Product::Object, *object,
                     job.output.value_or(defaultOutput(source, ".o")));
  }

  Error compileAllForLink() {
    Error errors = Error::success();
    for (Input &input : job.inputs)
      if (input.kind == Input::File && languageOf(input.text, job))
        errors = joinErrors(std::move(errors), compileForLink(input));
    return errors;
  }

  Error link(StringRef output) {
    if (Error error = checkLibraries(job))
      return error;
    if (Error error = compileAllForLink())
      return error;
    return execute(output, linkCommand(job, output));
  }

  /// The objects have temporary names, so an older archive would keep their older selves.
  Error archive(StringRef output) {
    bool fresh = !sources().empty() && !job.dryRun;
    if (Error error = compileAllForLink())
      return error;
    if (std::error_code error = fresh ? sys::fs::remove(output) : std::error_code())
      return createFileError(output, error);
    return execute(output, archiveCommand(job, output));
  }

  Error writeBundle() {
    sys::TimePoint<> started = std::chrono::system_clock::now();
    std::string program, rules;
    if (Error error = scratchFile("program", "").moveInto(program))
      return error;
    if (Error error = scratchFile("link", "d").moveInto(rules))
      return error;
    job.inputs.push_back({Input::LinkerFlag, "--dependency-file=" + rules});
    if (Error error = link(program))
      return error;

    auto programBytes = MemoryBuffer::getFile(program), ruleText = MemoryBuffer::getFile(rules);
    if (!programBytes || !ruleText)
      return createStringError("cannot read what the linker wrote");
    std::vector<std::string> binaries = phonyTargets((*ruleText)->getBuffer());
    binaries.insert(binaries.end(), {compilerPath(), frontend::linkerDriver().str()});
    append_range(binaries, job.optionFiles);
    std::vector<std::string> objects = files();
    for (const std::string &path : binaries)
      if (none_of(objects, [&](StringRef object) { return sys::fs::equivalent(path, object); }))
        filesRead.push_back({path, /*system=*/true});
    return writeOutput(*job.bundle, makeBundle((*programBytes)->getBuffer(), filesRead, started));
  }

  Job job;
  std::vector<frontend::FileRead> filesRead;
  std::deque<FileRemover> scratch;
};

Command withEnvironment(const Command &arguments) {
  Command all = splitWords(std::getenv("NVCC_PREPEND_FLAGS"));
  if (const char *compiler = std::getenv("NVCC_CCBIN"))
    all.insert(all.begin(), {"-ccbin", compiler});
  append_range(all, arguments);
  append_range(all, splitWords(std::getenv("NVCC_APPEND_FLAGS")));
  return all;
}

bool isProgram(StringRef path) {
  file_magic kind;
  return !identify_magic(path, kind) &&
         (kind == file_magic::elf_executable || kind == file_magic::elf_shared_object);
}

Error runProgram(const std::string &program, const Job &job) {
  if (job.dryRun || job.clean)
    return Error::success();
  Command command{program.starts_with("/") ? program : "./" + program};
  append_range(command, job.runArguments);
  sys::unregisterHandlers();
  return become(command.front(), command);
}

Error drive(const Command &arguments) {
  Expected<Job> job = parseCommandLine(withEnvironment(arguments));
  if (!job)
    return job.takeError();
  if (answerQuestion(*job))
    return Error::success();
  if (job->verbose || job->dryRun)
    printLayout();
  if (job->run && job->inputs.size() == 1 && isProgram(job->inputs.front().text))
    return runProgram(job->inputs.front().text, *job);
  if (Error error = Driver(*job).perform())
    return error;
  if (!job->run || job->goal != Goal::Link)
    return Error::success();
  return runProgram(job->output.value_or("a.out"), *job);
}

} // namespace
} // namespace softwarp::cli::cc

int main(int argc, char **argv) {
  using namespace softwarp::cli;
  return exitStatusFor(cc::drive(Command(argv + 1, argv + argc)));
}
