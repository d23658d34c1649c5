// Under the host compiler's -v, one pass speaks: CMake takes the folders of headers from its lines.
// RUN: softwarp cc -Xcompiler -v -c %s -o %t.o 2>&1 | FileCheck %s
// CHECK: clang version
// CHECK-NOT: clang version
// CHECK: #include <...> search starts here:
// CHECK-NEXT: {{^ .*}}/include{{$}}
// CHECK-NEXT: {{^ .*}}/include/cccl{{$}}
// CHECK: End of search list.
// CHECK-NOT: clang version

__global__ void nothing() {}
