#include "Seal.h"

#include "ir/Container.h"
#include "ir/Symbols.h"

#include "llvm/AsmParser/Parser.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/SourceMgr.h"

#include <gtest/gtest.h>
#include <random>

using namespace llvm;
using namespace softwarp::ir;
using namespace std::string_literals;
using testing::IsSubstring;

namespace {

constexpr StringLiteral sample = R"(
  target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
  @table = global { i8, i32, [1000 x i16] } { i8 1, i32 515, [1000 x i16] zeroinitializer } #1
  @0 = private constant [3 x i8] c"hi\00"
  @pointers = linkonce_odr global [2 x ptr] [ptr @0, ptr getelementptr (i32, ptr @table, i64 -2)]
  @tile = internal global [32 x float] undef #2
  @elsewhere = external global i32
  define internal void @scale(ptr %parameters) #0 { ret void }
  attributes #0 = { "softwarp-kernel" }
  attributes #1 = { "softwarp-storage"="constant" }
  attributes #2 = { "softwarp-storage"="shared" }
)";

const KernelInfo scale{
    .name = "scale", .parameters = {{0, 4}, {8, 8}}, .parameterBytes = 16, .maxThreads = 256};

Expected<std::string> packText(const Twine &text, ArrayRef<KernelInfo> kernels = {}) {
  LLVMContext context;
  SMDiagnostic diagnostic;
  std::unique_ptr<Module> module = parseAssemblyString(text.str(), diagnostic, context);
  if (!module)
    return createStringError("the test does not parse: " + diagnostic.getMessage());
  return pack(*module, kernels, /*relocatable=*/true);
}

template <class T> std::string errorOf(Expected<T> result) { return toString(result.takeError()); }

/// The initial bytes of a module's first variable.
std::string initialBytes(StringRef text) {
  std::string bytes = cantFail(packText(text));
  return cantFail(unpack(bytes)).variables.at(0).initial.str();
}

std::string bytesOf(uint64_t word) { return {reinterpret_cast<char *>(&word), sizeof word}; }

void expectSample(StringRef bytes) {
  EXPECT_EQ(cantFail(containerSize(bytes.data())), bytes.size());
  Container container = cantFail(unpack(bytes));
  EXPECT_TRUE(container.relocatable);

  ASSERT_EQ(container.kernels.size(), 1u);
  const KernelInfo &kernel = container.kernels[0];
  EXPECT_EQ(kernel.name, "scale");
  EXPECT_EQ(kernel.parameters.at(1).offset, 8u);
  EXPECT_EQ(kernel.parameterBytes, 16u);
  EXPECT_EQ(kernel.maxThreads, 256u);

  ASSERT_EQ(container.variables.size(), 3u);
  const VariableInfo &table = container.variables[0], &text = container.variables[1],
                     &pointers = container.variables[2];
  EXPECT_EQ(table.symbol, "table");
  EXPECT_EQ(table.storage, Storage::Constant);
  EXPECT_EQ(table.size, 2008u);
  EXPECT_EQ(table.initial, "\1\0\0\0\3\2"s);
  EXPECT_FALSE(table.weak);
  EXPECT_EQ(text.initial, "hi");
  EXPECT_TRUE(pointers.weak);
  EXPECT_EQ(pointers.alignment, 8u);
  ASSERT_EQ(pointers.relocations.size(), 2u);
  EXPECT_EQ(pointers.relocations[0].symbol, text.symbol);
  EXPECT_EQ(pointers.relocations[1].offset, 8u);
  EXPECT_EQ(pointers.relocations[1].symbol, "table");
  EXPECT_EQ(pointers.relocations[1].addend, -8);

  LLVMContext context;
  auto module = cantFail(parseBitcodeFile({container.bitcode, "sample"}, context));
  ASSERT_TRUE(module->getFunction(kernel.symbol));
  EXPECT_TRUE(module->getNamedGlobal(text.symbol)->hasInitializer());
}

TEST(Container, DescribesItsModule) { expectSample(cantFail(packText(sample, scale))); }

TEST(Container, ReadsVersion1) {
  expectSample((*MemoryBuffer::getFile("Inputs/version1.bin"))->getBuffer());
}

TEST(Container, LocalSymbolsAreStableAndDifferBetweenModules) {
  auto symbolIn = [](StringRef before, StringRef after = "") {
    std::string bytes = cantFail(packText(before + sample + after, scale));
    return cantFail(unpack(bytes)).kernels.at(0).symbol;
  };
  EXPECT_EQ(symbolIn(""), symbolIn(""));
  EXPECT_NE(symbolIn(R"(source_filename = "a.cu")"), symbolIn(R"(source_filename = "b.cu")"));
  EXPECT_NE(symbolIn("", "@x = global i32 1"), symbolIn("", "@x = global i32 2"));
}

TEST(Container, EvaluatesNumbers) {
  EXPECT_EQ(initialBytes("@x = global { half, float } { half 1.0, float -2.0 }"),
            "\0\x3c\0\0\0\0\0\xc0"s);
  EXPECT_EQ(initialBytes("@x = global i128 18446744073709551618"), bytesOf(2) + "\1");
  EXPECT_EQ(initialBytes("@x = global <3 x i16> <i16 1, i16 undef, i16 3>"), "\1\0\0\0\3"s);
  EXPECT_EQ(initialBytes("@x = global ptr inttoptr (i64 -16 to ptr)"), bytesOf(-16));
  EXPECT_EQ(initialBytes("@x = global [100000000000 x i8] zeroinitializer"), "");
}

TEST(Container, FunctionsBecomeTokensThroughAliases) {
  EXPECT_EQ(initialBytes(R"(
    @vtable = constant { [3 x ptr] } { [3 x ptr] [ptr null, ptr @base, ptr @complete] }
    @complete = alias void (), ptr @base
    define void @base() { ret void })"),
            bytesOf(0) + bytesOf(functionToken("base")) + bytesOf(functionToken("base")));
}

TEST(Container, RefusesWhatBreaksTheRules) {
  const std::pair<const char *, const char *> cases[] = {
      {"@x = addrspace(3) global i32 0", "'x' is not in address space 0"},
      {"@x = thread_local global i32 0", "'x' is thread-local"},
      {"@x = global i32 ptrtoint (ptr @x to i32)", "the initial value of 'x' is neither"},
      {R"(@s = global i32 0 #0  @p = global ptr @s  attributes #0 = {"softwarp-storage"="shared"})",
       "'p' holds an address in shared memory"},
      {"define void @f() { %x = add i32 %x, 1  ret void }", "invalid LLVM IR"},
      {"define void @f(ptr addrspace(1) %p) { store i8 0, ptr addrspace(1) %p  ret void }",
       "in 'f': a pointer is not in address space 0"},
      {R"(define void @f() { call void asm "exit;", ""()  ret void })", "inline assembly"},
      {R"(define void @f(i32 %n) "softwarp-kernel" { ret void })", "type void (ptr)"},
      {R"(define void @f(ptr %p) "softwarp-kernel" { call void @f(ptr %p)  ret void })",
       "'f' is called as a function"},
      {"declare i64 @__softwarp_ballot(i32, i32)", "wrong type"},
      {"declare ptr @__softwarp_translate(ptr)", "the passes' own use"},
      {"declare void @__softwarp_yield()  @p = global ptr @__softwarp_yield", "only be called"},
      {"declare void @__softwarp_fence(i32)"
       "define void @f(i32 %scope) { call void @__softwarp_fence(i32 %scope)  ret void }",
       "argument 1 of __softwarp_fence must be a constant"},
  };
  for (auto [text, message] : cases)
    EXPECT_PRED_FORMAT2(IsSubstring, message, errorOf(packText(text)));
  EXPECT_EQ(errorOf(packText("", scale)), "the module has no kernel 'scale'");
}

TEST(Container, RefusesForeignAndNewerFormats) {
  EXPECT_PRED_FORMAT2(IsSubstring, "not built by softwarp", errorOf(containerSize("//")));
  EXPECT_PRED_FORMAT2(IsSubstring, "format version 99", errorOf(unpack(seal("", 99))));
}

TEST(Container, NoticesEveryCutAndChangedByte) {
  std::string bytes = cantFail(packText(sample, scale));
  for (size_t i = 0; i < bytes.size(); ++i) {
    std::string changed = bytes;
    changed[i] ^= 1;
    EXPECT_NE(errorOf(unpack(changed)), "") << i;
    EXPECT_NE(errorOf(unpack(StringRef(bytes).take_front(i))), "") << i;
  }
}

TEST(Container, AcceptedManifestsStayInBounds) {
  std::string body = cantFail(packText(sample, scale)).substr(seal("").size());
  std::mt19937 random(1);
  unsigned accepted = 0, refused = 0;
  for (int trial = 0; trial < 5000; ++trial) {
    std::string changed = body;
    changed[random() % 200] = char(random());
    changed = seal(changed);
    Expected<Container> container = unpack(changed);
    if (!container) {
      refused += errorOf(std::move(container)).ends_with("its manifest is invalid");
      continue;
    }
    ++accepted;
    EXPECT_LE(container->bitcode.end(), StringRef(changed).end());
    for (const VariableInfo &variable : container->variables) {
      EXPECT_LE(variable.initial.size(), variable.size);
      for (const Relocation &relocation : variable.relocations)
        EXPECT_LE(relocation.offset + 8, variable.size);
    }
  }
  EXPECT_GT(accepted, 0u);
  EXPECT_EQ(accepted + refused, 5000u);
}

} // namespace
