; RUN: split-file %s %t
; DEFINE: %{placed} = env SOFTWARP_CPU=x86-64-v3 softwarp-opt place-variables flatten-addresses \
; DEFINE:   pack-loads guard-memory
; RUN: %{placed} < %t/bytes.ll | FileCheck %t/bytes.ll --implicit-check-not='load i8'
; RUN: %{placed} lower-to-warps < %t/clamped.ll | FileCheck %t/clamped.ll
; RUN: %{placed} merge-loads < %t/pair.ll | FileCheck %t/pair.ll --implicit-check-not='load float'
; RUN: %{placed} outline-lane-loops < %t/row.ll | FileCheck %t/row.ll
; RUN: %{placed} specialise-strides < %t/butterfly.ll | FileCheck %t/butterfly.ll
; RUN: %{placed} prefetch-ahead step-together < %t/grid.ll | FileCheck %t/grid.ll
; RUN: %{placed} unroll-rows merge-loads < %t/along.ll | FileCheck %t/along.ll
; RUN: %{placed} prefetch-ahead < %t/stripes.ll | FileCheck %t/stripes.ll

;--- bytes.ll
; CHECK: [[WORD:%.*]] = load i32
; CHECK: lshr i32 [[WORD]], 16
define void @kernel(ptr %p) #0 {
  %pixel = load ptr, ptr %p
  %red = load i8, ptr %pixel, align 4
  %third = getelementptr i8, ptr %pixel, i32 2
  %blue = load i8, ptr %third
  %sum = add i8 %red, %blue
  store i8 %sum, ptr %pixel
  ret void
}
attributes #0 = { "softwarp-kernel" }

;--- clamped.ll
; Away from the edge it is a plain load.
; CHECK: call i32 @llvm.smin.i32
; CHECK: load <32 x i32>
; CHECK: masked.gather
define void @kernel(ptr %p) #0 {
  %array = load ptr, ptr %p
  %last = load i32, ptr %p
  %x = call i32 @__softwarp_special(i32 0)
  %i = call i32 @llvm.smin.i32(i32 %x, i32 %last)
  %at = getelementptr i32, ptr %array, i32 %i
  %value = load i32, ptr %at
  store i32 %value, ptr %array
  ret void
}
declare i32 @__softwarp_special(i32) memory(none) nounwind willreturn
attributes #0 = { "softwarp-kernel" }

;--- pair.ll
; CHECK: load <2 x float>
define void @kernel(ptr %p) #0 {
  %array = load ptr, ptr %p
  %x = call i32 @__softwarp_special(i32 0)
  %at = getelementptr [2 x float], ptr %array, i32 %x
  %next = getelementptr float, ptr %at, i32 1
  %a = load float, ptr %at
  %b = load float, ptr %next
  %sum = fadd float %a, %b
  store float %sum, ptr %at
  ret void
}
declare i32 @__softwarp_special(i32) memory(none) nounwind willreturn
attributes #0 = { "softwarp-kernel" }

;--- row.ll
; Each lane follows a list of its own.
; CHECK: call { i32 } @lane_loop(
define void @kernel(ptr %p) #0 {
entry:
  %array = load ptr, ptr %p
  %x = call i32 @__softwarp_special(i32 0)
  br label %loop
loop:
  %i = phi i32 [ %x, %entry ], [ %next, %loop ]
  %at = getelementptr i32, ptr %array, i32 %i
  %next = load i32, ptr %at
  %more = icmp sgt i32 %next, 0
  br i1 %more, label %loop, label %done
done:
  store i32 %i, ptr %array
  ret void
}
declare i32 @__softwarp_special(i32) memory(none) nounwind willreturn
attributes #0 = { "softwarp-kernel" }

;--- butterfly.ll
; CHECK-DAG: and i32 %stride, -32
; CHECK-DAG: xor i32 %x, 1{{$}}
; CHECK-DAG: xor i32 %x, 16
define void @kernel(ptr %p) #0 {
entry:
  %array = load ptr, ptr %p
  %n = load i32, ptr %p
  %x = call i32 @__softwarp_special(i32 0)
  br label %loop
loop:
  %stride = phi i32 [ 1, %entry ], [ %next, %loop ]
  %partner = xor i32 %x, %stride
  %at = getelementptr i32, ptr %array, i32 %partner
  store i32 %x, ptr %at
  %next = shl i32 %stride, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}
declare i32 @__softwarp_special(i32) memory(none) nounwind willreturn
attributes #0 = { "softwarp-kernel" }

;--- grid.ll
; CHECK: %i = phi
; CHECK-NEXT: llvm.sideeffect
; CHECK: llvm.prefetch
; CHECK-NEXT: store
define void @kernel(ptr %p) #0 {
entry:
  %array = load ptr, ptr %p
  %x = call i32 @__softwarp_special(i32 0)
  %blocks = call i32 @__softwarp_special(i32 9)
  %step = shl i32 %blocks, 6
  br label %loop
loop:
  %i = phi i32 [ %x, %entry ], [ %next, %loop ]
  %at = getelementptr i32, ptr %array, i32 %i
  store i32 0, ptr %at
  %next = add i32 %i, %step
  %more = icmp slt i32 %next, 100000
  br i1 %more, label %loop, label %done
done:
  ret void
}
declare i32 @__softwarp_special(i32) memory(none) nounwind willreturn
attributes #0 = { "softwarp-kernel" }

;--- along.ll
; Each lane reads along its own row.
; CHECK: load <4 x float>
define void @kernel(ptr %p) #0 {
entry:
  %array = load ptr, ptr %p
  %n = load i32, ptr %p
  %x = call i32 @__softwarp_special(i32 0)
  %row = mul nsw i32 %x, %n
  br label %loop
loop:
  %k = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi float [ 0.0, %entry ], [ %more, %loop ]
  %i = add nsw i32 %row, %k
  %at = getelementptr float, ptr %array, i32 %i
  %value = load float, ptr %at
  %more = fadd float %sum, %value
  %next = add nsw i32 %k, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %done
done:
  store float %more, ptr %array
  ret void
}
declare i32 @__softwarp_special(i32) memory(none) nounwind willreturn
attributes #0 = { "softwarp-kernel" }

;--- stripes.ll
; One prefetch serves both of the block's stripes.
; CHECK: call void @llvm.prefetch
; CHECK-NOT: call void @llvm.prefetch
define void @kernel(ptr %p) #0 {
  %array = load ptr, ptr %p
  %x = call i32 @__softwarp_special(i32 0)
  %block = call i32 @__softwarp_special(i32 6)
  %start = shl i32 %block, 7
  %i = add i32 %start, %x
  %j = add i32 %i, 64
  %first = getelementptr i32, ptr %array, i32 %i
  %second = getelementptr i32, ptr %array, i32 %j
  store i32 0, ptr %first
  store i32 0, ptr %second
  ret void
}
declare i32 @__softwarp_special(i32) memory(none) nounwind willreturn
attributes #0 = { "softwarp-kernel" }
