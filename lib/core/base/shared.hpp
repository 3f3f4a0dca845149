#pragma once

#include <memory>
#include <utility>

namespace satchel::core {

/// An optional copy-on-write value: copies share the value until one of them is edited. Equality compares
/// pointers, which is all that the journal needs to skip a write.
template <class T>
class Shared {
public:
    Shared() = default;
    explicit Shared(T value) : pointer_(std::make_shared<T>(std::move(value))) {}

    explicit operator bool() const { return pointer_ != nullptr; }
    const T& operator*() const { return *pointer_; }
    const T* operator->() const { return pointer_.get(); }
    const T* get() const { return pointer_.get(); }
    bool operator==(const Shared&) const = default;

    const T& orEmpty() const { return pointer_ ? *pointer_ : empty(); }

    /// Always makes a fresh copy, so it is safe to call on a value that another thread is reading.
    [[gnu::noinline]] T& edit() {
        pointer_ = pointer_ ? std::make_shared<T>(*pointer_) : std::make_shared<T>();
        return *pointer_;
    }

    bool isShared() const { return pointer_.use_count() > 1; }
    /// Requires a value that is not shared.
    T& editUnshared() { return *pointer_; }
    /// Copies only if the value is shared. Requires a value that no other thread holds.
    T& editInPlace() { return pointer_.use_count() == 1 ? *pointer_ : edit(); }

private:
    [[gnu::noinline]] static const T& empty() {
        static const T blank{};
        return blank;
    }

    std::shared_ptr<T> pointer_;
};

}  // namespace satchel::core
