#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <memory>

#include "base/shared.hpp"

namespace satchel::core {

/// A persistent sparse array of shared values, which is copied in constant time. The array is a tree, and
/// copies share the branches that neither has changed. Many versions can therefore be kept, and comparing two
/// versions visits only the branches that differ.
template <class T>
class SharedArray {
public:
    explicit operator bool() const { return root_ != nullptr; }
    /// Compares pointers, as Shared does.
    bool operator==(const SharedArray& other) const { return root_ == other.root_; }

    const Shared<T>& operator[](std::size_t index) const {
        const void* node = index >> (height_ * bits) < width ? root_.get() : nullptr;
        for (unsigned level = height_; level > 0; --level) {
            node = childOf(node, digit(index, level));
        }
        return valueOf(node, digit(index, 0));
    }

    /// Sets the element at each of these indexes to `valueAt(index)`.
    template <class Indexes, class ValueAt>
    void setEach(const Indexes& indexes, ValueAt valueAt) {
        // While the old tree lives, a node with one owner is new, and so no other thread can be reading it.
        const Node old = root_;
        for (const std::size_t index : indexes) {
            slotFor(index) = valueAt(index);
        }
    }

    void set(std::size_t index, Shared<T> value) {
        setEach(std::array{index}, [&](std::size_t /*index*/) { return std::move(value); });
    }

    /// Calls `visit(index, value)` in ascending order for each index at which `other` has a different value.
    /// The value may be absent in either array.
    template <class Visit>
    void forEachDifferentFrom(const SharedArray& other, Visit visit) const {
        const unsigned height = std::max(height_, other.height_);
        compare(raisedTo(height).get(), other.raisedTo(height).get(), height, 0, visit);
    }

    template <class Visit>
    void forEach(Visit visit) const {
        forEachDifferentFrom({}, [&](std::size_t index, const Shared<T>& value) { visit(index, *value); });
    }

private:
    static constexpr unsigned bits = 4;
    static constexpr std::size_t width = 1U << bits;
    using Node = std::shared_ptr<void>;
    using Branch = std::array<Node, width>;
    using Leaf = std::array<Shared<T>, width>;

    static std::size_t digit(std::size_t index, unsigned level) { return (index >> (level * bits)) % width; }
    static const void* childOf(const void* branch, std::size_t index) {
        return branch != nullptr ? (*static_cast<const Branch*>(branch))[index].get() : nullptr;
    }
    static const Shared<T>& valueOf(const void* leaf, std::size_t index) {
        static const Shared<T> absent;
        return leaf != nullptr ? (*static_cast<const Leaf*>(leaf))[index] : absent;
    }

    template <class Array>
    static Array& own(Node& node) {
        if (node.use_count() != 1) {
            node = node ? std::make_shared<Array>(*static_cast<const Array*>(node.get()))
                        : std::make_shared<Array>();
        }
        return *static_cast<Array*>(node.get());
    }

    Shared<T>& slotFor(std::size_t index) {
        while (index >> (height_ * bits) >= width) {
            root_ = raisedTo(height_ + 1);
            ++height_;
        }
        Node* node = &root_;
        for (unsigned level = height_; level > 0; --level) {
            node = &own<Branch>(*node)[digit(index, level)];
        }
        return own<Leaf>(*node)[digit(index, 0)];
    }

    Node raisedTo(unsigned height) const {
        Node node = root_;
        for (unsigned level = height_; node && level < height; ++level) {
            node = std::make_shared<Branch>(Branch{node});
        }
        return node;
    }

    template <class Visit>
    static void compare(const void* mine, const void* theirs, unsigned level, std::size_t prefix,
                        Visit& visit) {
        for (std::size_t index = 0; mine != theirs && index < width; ++index) {
            if (level > 0) {
                compare(childOf(mine, index), childOf(theirs, index), level - 1, prefix * width + index,
                        visit);
            } else if (valueOf(mine, index) != valueOf(theirs, index)) {
                visit(prefix * width + index, valueOf(mine, index));
            }
        }
    }

    Node root_;
    unsigned height_ = 0;
};

}  // namespace satchel::core
