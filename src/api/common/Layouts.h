#pragma once

namespace softwarp::api {

/// The core's name for something that the driver lays out alike.
template <class Core, class Own> Core *as(Own *pointer) {
  static_assert(sizeof(Core) == sizeof(Own));
  return reinterpret_cast<Core *>(pointer);
}

} // namespace softwarp::api
