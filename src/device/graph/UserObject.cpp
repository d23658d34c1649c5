#include "device/graph/UserObject.h"

#include "device/HandleTable.h"
#include "device/Threads.h"

namespace softwarp::device {
namespace {

/// A handle does not keep its object alive, and is valid for as long as anything else does.
auto &table() {
  static HandleTable<std::weak_ptr<UserObject>, cudaUserObject_t, cudaErrorInvalidValue> objects;
  return objects;
}

} // namespace

Error checkReferenceCount(unsigned count) {
  return require(count > 0 && count <= INT_MAX, "the count is 0 or too large");
}

Error UserObject::create(cudaUserObject_t *result, void *pointer, cudaHostFn_t destroy,
                         unsigned count, unsigned flags) {
  TRY(require(result && destroy, "the destructor or the pointer for the result is null"));
  TRY(require(flags == cudaUserObjectNoDestructorSync, "the one flag is required"));
  TRY(checkReferenceCount(count));
  const auto object = std::make_shared<UserObject>(pointer, destroy);
  *result = object->handle = table().add(std::make_shared<std::weak_ptr<UserObject>>(object));
  return retain(*result, count);
}

UserObject::~UserObject() {
  consumeError(table().remove(handle));
  // As on a GPU: the thread that drops the last reference may hold locks that the destructor takes.
  conclude(
      "a user object's destructor",
      startThread("softwarp object", [destroy = destroy, pointer = pointer] { destroy(pointer); }));
}

Expected<std::shared_ptr<UserObject>> UserObject::find(cudaUserObject_t handle) {
  TRY_LET(entry, table().find(handle));
  std::shared_ptr<UserObject> object = entry->lock();
  TRY(require(object != nullptr, "the object was destroyed"));
  return object;
}

Error UserObject::retain(cudaUserObject_t handle, unsigned count) {
  TRY(checkReferenceCount(count));
  TRY_LET(object, find(handle));
  const std::lock_guard lock(object->mutex);
  object->references += count;
  object->whileReferenced = object;
  return Error::success();
}

Error UserObject::release(cudaUserObject_t handle, unsigned count) {
  TRY(checkReferenceCount(count));
  TRY_LET(object, find(handle));
  const std::lock_guard lock(object->mutex);
  TRY(require(count <= object->references, "the program does not own that many references"));
  if ((object->references -= count) == 0)
    object->whileReferenced = nullptr;
  return Error::success();
}

} // namespace softwarp::device
