// One call of a routine. It is written as BLAS's list of arguments, each of which knows what may be
// said of it:
//
//   call.run(blas::gemv, {trans, size(m), size(n), scalar("alpha", alpha),
//                         input("A", a, matrix(m, n, lda)), leading(lda, m), ...});
//
// From that list come the checks, the number of a wrong parameter, the job's operands and the call
// of OpenBLAS, for any precision, pointer mode and kind of batch.
#pragma once

#include "api/cublas/Handle.h"
#include "api/library/Job.h"

namespace softwarp::api::cublas {

using blas::Types;
using Status = cublasStatus_t;
using Op = cublasOperation_t;
using Fill = cublasFillMode_t;
using Diag = cublasDiagType_t;
using Side = cublasSideMode_t;

struct Argument {
  /// Which of the call's types the elements have, and whether the pointer mode applies.
  enum class Kind { Value, Input, Output, Scalar, RealScalar, Index, Integers };

  Argument(Int value, bool isValid = true) : value(value), isValid(isValid) {}
  Argument(Op option) : Argument("NTC", option) {}
  Argument(Fill option) : Argument("LU", option) {}
  Argument(Diag option) : Argument("NU", option) {}
  Argument(Side option) : Argument("LR", option) {}
  Argument(Kind kind, const Operand &operand) : kind(kind), operand(operand) {}

  Kind kind = Kind::Value;
  Int value = 0; ///< Or a letter, in its first byte.
  bool isValid = true;
  std::optional<Operand> operand;

private:
  Argument(llvm::StringRef letters, unsigned index)
      : value(index < letters.size() ? letters[index] : 0), isValid(value) {}
};

inline Argument size(Int value) { return {value, value >= 0}; }
inline Argument leading(Int value, Int rows) { return {value, value >= std::max<Int>(rows, 1)}; }
inline Argument increment(Int value) { return {value, value != 0}; }

/// It is not read if `factor` is 0.
Argument input(llvm::StringRef name, Data data, const Footprint &footprint,
               llvm::StringRef factor = "alpha");
/// Nor is this.
Argument updated(llvm::StringRef name, Data data, const Footprint &footprint,
                 llvm::StringRef factor = "");
Argument output(llvm::StringRef name, Data data, const Footprint &footprint);
Argument scalar(llvm::StringRef name, const void *pointer, Role role = Role::Input, Int count = 1);
Argument realScalar(llvm::StringRef name, const void *pointer, Role role = Role::Input);
/// An array of int on the device, with `count` of them for each item. It may be null.
Argument integers(llvm::StringRef name, const int *pointer, Role role, Int count);

/// Where a position is to be stored.
struct Index {
  Index(int *pointer) : pointer(pointer), type(CUDA_R_32I) {}
  Index(int64_t *pointer) : pointer(pointer), type(CUDA_R_64I) {}
  operator Argument() const;

  void *pointer;
  Type type;
};

inline constexpr auto vector = Footprint::vector;
inline constexpr auto matrix = Footprint::matrix;
inline constexpr auto packed = Footprint::packedTriangle;

inline Footprint triangle(Fill uplo, Int order, Int leading, Diag diag = CUBLAS_DIAG_NON_UNIT) {
  return Footprint::triangle(uplo == CUBLAS_FILL_MODE_UPPER, diag != CUBLAS_DIAG_UNIT, order,
                             leading);
}

struct Call {
  Status run(const blas::Routine &routine, llvm::ArrayRef<Argument> arguments) const;
  /// For a call that ends before it gets that far.
  Status finish(Error error) const;

  Call batchOf(Int count) const;
  Call with(Types others) const;

  const char *name;
  cublasHandle_t handle;
  Types types;
  Int batchSize = 1;
  bool hasHostScalars = false;    ///< Whatever the handle says.
  bool takesHostMatrices = false; ///< As well as the device's.
  /// Those of the result, if it is a general product, whose factors tensor cores may round.
  Int rows = 1, columns = 1;
  /// Gets the number of a wrong parameter, negated, as from LAPACK.
  int *info = nullptr;
};

} // namespace softwarp::api::cublas
