softwarp_component(ptx
  SOURCES Coverage.cpp Envelope.cpp InlineAssembly.cpp Translate.cpp
          isa/Approximate.cpp isa/AsyncCopy.cpp isa/Atomic.cpp isa/Bits.cpp isa/Carry.cpp
          isa/Cluster.cpp isa/Compare.cpp isa/Control.cpp isa/Convert.cpp isa/Families.cpp
          isa/Float.cpp isa/FloatFormats.cpp isa/Half.cpp isa/Integer.cpp isa/Matrix.cpp
          isa/Mbarrier.cpp isa/Memory.cpp isa/Mma.cpp isa/Move.cpp isa/Synchronize.cpp
          isa/Texture.cpp isa/Video.cpp isa/Warp.cpp isa/Wmma.cpp
          lift/Calls.cpp lift/Form.cpp lift/FunctionLifter.cpp lift/KernelOps.cpp
          lift/LineTable.cpp lift/ModuleLifter.cpp lift/Operands.cpp lift/Operation.cpp
          lift/Scopes.cpp lift/Value.cpp lift/Variables.cpp
          syntax/Declarations.cpp syntax/Diagnostics.cpp syntax/Expressions.cpp syntax/Lexer.cpp
          syntax/Parser.cpp syntax/TokenStream.cpp syntax/Types.cpp
  USES softwarp_ir)
