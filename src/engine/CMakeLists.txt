find_package(Boost REQUIRED CONFIG COMPONENTS context)
softwarp_component(engine
  SOURCES AddressSpace.cpp Faults.cpp Grid.cpp Helpers.cpp HostOps.cpp Launch.cpp Program.cpp
          Worker.cpp
          block/AsyncCopies.cpp block/Block.cpp block/BlockMemory.cpp block/Cluster.cpp
          block/Fiber.cpp block/Rendezvous.cpp block/Watch.cpp
          debug/Debugger.cpp debug/Emulation.cpp debug/Replay.cpp debug/Turn.cpp
  USES softwarp_jit Boost::context)
