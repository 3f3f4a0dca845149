#pragma once

#include <vector>

#include "base/value.hpp"

namespace satchel::core {

/// Builds a Value from a parser's events, and rejects duplicate keys and deep nesting.
class TreeBuilder {
public:
    explicit TreeBuilder(int deepest) : deepest_(deepest) {}

    void open(Value::Kind kind, SourcePosition position) {
        checkDepth(1, position);
        open_.push_back({kind, position, kind == Value::Kind::map ? members_.size() : elements_.size()});
    }
    void key(std::string_view key, SourcePosition position) {
        Member& member = members_.emplace_back();
        member.key.append(key);
        member.line = position.line;
        member.column = position.column;
        open_.back().hasKey = true;
    }
    void add(Value&& value);
    /// `kind` must not be null.
    void addScalar(Value::Kind kind, std::string_view spelling, SourcePosition position) {
        next().becomeScalar(kind, spelling, position);
    }
    /// Ends the innermost list or map and returns it. The caller then adds it to the tree.
    Value close();

    bool wantsKey() const;
    int depth() const { return static_cast<int>(open_.size()); }
    /// Throws if nesting `levels` deeper would exceed the limit.
    void checkDepth(int levels, SourcePosition position) const {
        if (depth() + levels > deepest_) {
            rejectDepth(position);
        }
    }
    Value takeRoot() { return std::move(root_); }

private:
    /// Returns the null value into which the next value is to be written.
    Value& next() {
        if (open_.empty()) {
            return root_ = Value();
        }
        open_.back().hasKey = false;
        return open_.back().kind == Value::Kind::list ? elements_.emplace_back() : members_.back().value;
    }
    [[noreturn]] static void rejectDepth(SourcePosition position);

    struct Open {
        Value::Kind kind;
        SourcePosition position;
        /// The index of this list's or map's first child in `elements_` or `members_`.
        std::size_t first;
        bool hasKey = false;
    };

    int deepest_;
    std::vector<Open> open_;
    Value::List elements_;
    Value::Map members_;
    Value root_;
};

}  // namespace satchel::core
