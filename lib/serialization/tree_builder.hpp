#pragma once

#include <vector>

#include "base/value.hpp"

namespace satchel::core {

/// Builds a Value from a parser's events, and rejects duplicate keys and deep nesting.
class TreeBuilder {
public:
    explicit TreeBuilder(int deepest) : deepest_(deepest) {}

    void open(Value::Kind kind, SourcePosition position);
    void key(std::string_view key, SourcePosition position);
    void add(Value value);
    /// Requires another kind than null.
    void addScalar(Value::Kind kind, std::string_view spelling, SourcePosition position) {
        next().becomeScalar(kind, spelling, position);
    }
    /// Ends the innermost list or map and gives it; the caller then adds it.
    Value close();

    bool wantsKey() const;
    int depth() const { return static_cast<int>(open_.size()); }
    /// Throws if `levels` more would pass the limit.
    void checkDepth(int levels, SourcePosition position) const;
    Value takeRoot() { return std::move(root_); }

private:
    /// Where the next value goes, which is null so far.
    Value& next();

    struct Open {
        Value::Kind kind;
        SourcePosition position;
        /// Where its children start in `elements_` or `members_`.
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
