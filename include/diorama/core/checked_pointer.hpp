#pragma once

#include <memory>
#include <utility>

namespace diorama::detail {

[[noreturn]] void refuse_moved_from();

/// A smart pointer that is null only once its owner has been moved from, and then throws Error when followed.
template <class Pointer>
struct Checked : Pointer {
    using Pointer::Pointer;
    using Pointer::operator=;
    Checked() = default;
    explicit Checked(Pointer&& plain) : Pointer(std::move(plain)) {}

    auto* operator->() const {
        if (this->get() == nullptr) [[unlikely]] {
            refuse_moved_from();
        }
        return this->get();
    }
    auto& operator*() const { return *operator->(); }
};

template <class T>
using CheckedUnique = Checked<std::unique_ptr<T>>;
template <class T>
using CheckedShared = Checked<std::shared_ptr<T>>;

} // namespace diorama::detail
