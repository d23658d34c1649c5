; RUN: split-file %s %t
; DEFINE: %{lower} = env SOFTWARP_CPU=x86-64-v4 softwarp-opt place-variables flatten-addresses \
; DEFINE:   place-locals guard-memory merge-stores lower-to-warps
; RUN: %{lower} --block=16,16 < %t/rows.ll | FileCheck %t/rows.ll --implicit-check-not=masked
; RUN: %{lower} < %t/wrapping.ll | FileCheck %t/wrapping.ll
; RUN: %{lower} < %t/local.ll | FileCheck %t/local.ll --implicit-check-not=masked
; RUN: %{lower} < %t/gather.ll | FileCheck %t/gather.ll

;--- rows.ll
; A warp covers two rows of unknown length.
; CHECK-COUNT-2: store <16 x i32>
define void @kernel(ptr %p) #0 {
  %array = load ptr, ptr %p
  %n = load i32, ptr %p
  %x = call i32 @__softwarp_special(i32 0)
  %y = call i32 @__softwarp_special(i32 1)
  %row = mul nsw i32 %y, %n
  %i = add nsw i32 %row, %x
  %at = getelementptr i32, ptr %array, i32 %i
  store i32 %x, ptr %at
  ret void
}
declare i32 @__softwarp_special(i32) memory(none) nounwind willreturn
attributes #0 = { "softwarp-kernel" }

;--- wrapping.ll
; An unsigned index may wrap within the warp, so the vector store comes with a test.
; CHECK: icmp ule i32 {{%.*}}, -32
; CHECK: store <32 x i32>
; CHECK: store i32
define void @kernel(ptr %p) #0 {
  %array = load ptr, ptr %p
  %start = load i32, ptr %p
  %x = call i32 @__softwarp_special(i32 0)
  %i = add i32 %start, %x
  %wide = zext i32 %i to i64
  %at = getelementptr i32, ptr %array, i64 %wide
  store i32 %x, ptr %at
  ret void
}
declare i32 @__softwarp_special(i32) memory(none) nounwind willreturn
attributes #0 = { "softwarp-kernel" }

;--- local.ll
; The lanes' copies of a local array are interleaved.
; CHECK: store volatile <32 x float>
define void @kernel(ptr %p) #0 {
  %local = alloca [100 x float]
  %i = load i32, ptr %p
  %at = getelementptr float, ptr %local, i32 %i
  store volatile float 1.0, ptr %at
  ret void
}
attributes #0 = { "softwarp-kernel" }

;--- gather.ll
; CHECK: [[INDICES:%.*]] = load <32 x i32>
; CHECK: sext <32 x i32> [[INDICES]]
; CHECK: @llvm.masked.gather.v32f32
define void @kernel(ptr %p) #0 {
  %array = load ptr, ptr %p
  %x = call i32 @__softwarp_special(i32 0)
  %own = getelementptr i32, ptr %array, i32 %x
  %i = load i32, ptr %own
  %at = getelementptr float, ptr %array, i32 %i
  %value = load float, ptr %at
  store float %value, ptr %own
  ret void
}
declare i32 @__softwarp_special(i32) memory(none) nounwind willreturn
attributes #0 = { "softwarp-kernel" }
