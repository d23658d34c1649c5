#pragma once

#include "device/Status.h"

#include <map>
#include <mutex>

namespace softwarp::device {

class Card;

/// A stream's hints about caches, waiting and priority. They only affect a GPU's speed, so they are
/// checked and kept for the program to read back. The driver numbers and lays them out alike.
class StreamAttributes {
public:
  static constexpr int leastPriority = 0, greatestPriority = -5;

  StreamAttributes(const Card &card, int priority);

  Error get(int attribute, cudaStreamAttrValue *value) const;
  Error set(int attribute, const cudaStreamAttrValue *value);
  Error copyFrom(const StreamAttributes &other);
  int priority() const;

private:
  Error check(int attribute, const cudaStreamAttrValue &value) const;

  const Card &card;
  mutable std::mutex mutex;
  std::map<int, cudaStreamAttrValue> values;
};

} // namespace softwarp::device
