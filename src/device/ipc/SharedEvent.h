// The part of an interprocess event that all its processes map.
//
// Each record takes a ticket, and its stream hands the ticket in when it gets that far. A wait is
// for the ticket that was the latest at its call, whatever is recorded afterwards. Records may
// finish out of order, so tickets go into a ring and not into one counter.
#pragma once

#include "device/ipc/SharedFile.h"

namespace softwarp::device {

class SharedEvent {
public:
  /// A count, and below it the process that took it. Zero stands for no record.
  enum class Ticket : uint64_t {};

  static Expected<std::shared_ptr<SharedEvent>> create();
  static Expected<std::shared_ptr<SharedEvent>> open(const cudaIpcEventHandle_t &handle);
  ~SharedEvent();

  cudaIpcEventHandle_t handle() const;

  Ticket take();
  void handIn(Ticket ticket);
  Ticket latest() const;
  /// True too if its process has ended, and so never will hand it in.
  bool isOver(Ticket ticket) const;

private:
  struct Board;

  static Expected<std::shared_ptr<SharedEvent>> map(std::shared_ptr<SharedFile> file);
  SharedEvent(std::shared_ptr<SharedFile> file, Board &board)
      : file(std::move(file)), board(board) {}

  const std::shared_ptr<SharedFile> file;
  Board &board;
};

} // namespace softwarp::device
