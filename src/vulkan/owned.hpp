#pragma once

#include "vulkan/api.hpp"

#include <utility>

namespace diorama::internal::vulkan {

/// A Vulkan object that is destroyed with its owner.
template <class Object, class Parent = VkDevice>
class Owned {
public:
    using Destroy = void(VKAPI_PTR*)(Parent, Object, const VkAllocationCallbacks*);

    Owned() = default;
    Owned(Parent parent, Object object, Destroy destroy)
        : parent_(parent), object_(object), destroy_(destroy) {}
    Owned(Owned&& other) noexcept { swap(other); }
    Owned& operator=(Owned&& other) noexcept {
        Owned(std::move(other)).swap(*this);
        return *this;
    }
    ~Owned() {
        if (object_ != VK_NULL_HANDLE) {
            destroy_(parent_, object_, nullptr);
        }
    }

    operator Object() const { return object_; }
    [[nodiscard]] const Object* address() const { return &object_; }

private:
    void swap(Owned& other) noexcept {
        std::swap(parent_, other.parent_);
        std::swap(object_, other.object_);
        std::swap(destroy_, other.destroy_);
    }

    Parent parent_ = VK_NULL_HANDLE;
    Object object_ = VK_NULL_HANDLE;
    Destroy destroy_ = nullptr;
};

} // namespace diorama::internal::vulkan
