#include "serialization/tree_builder.hpp"

#include <unordered_map>
#include <utility>

#include "base/errors.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"

namespace satchel::core {
namespace {

[[noreturn]] void rejectDuplicate(const Member& first, const Member& again) {
    failAt(again.keyPosition(), "duplicate key {}, first given on line {}", cite(again.key), first.line);
}

void rejectDuplicates(const Value::Map& members) {
    constexpr std::size_t mostComparedInPairs = 16;
    if (members.size() > mostComparedInPairs) {
        std::unordered_map<std::string_view, const Member*> seen(members.size());
        for (const Member& member : members) {
            if (const auto [first, isNew] = seen.emplace(member.key, &member); !isNew) {
                rejectDuplicate(*first->second, member);
            }
        }
        return;
    }
    for (auto member = members.begin(); member != members.end(); ++member) {
        for (auto earlier = members.begin(); earlier != member; ++earlier) {
            if (earlier->key == member->key) {
                rejectDuplicate(*earlier, *member);
            }
        }
    }
}

/// Moves the tail into a vector of exactly its size, which keeps large documents small.
template <class T>
std::vector<T> takeTail(std::vector<T>& all, std::size_t first) {
    const auto begin = all.begin() + static_cast<std::ptrdiff_t>(first);
    // A long tail takes over the existing buffer, so that it is never in memory twice.
    if (constexpr std::size_t many = 4096; all.size() - first > std::max(first, many)) {
        std::vector<T> tail = std::exchange(
            all, std::vector<T>(std::make_move_iterator(all.begin()), std::make_move_iterator(begin)));
        tail.erase(tail.begin(), tail.begin() + static_cast<std::ptrdiff_t>(first));
        return tail;
    }
    std::vector<T> tail(std::make_move_iterator(begin), std::make_move_iterator(all.end()));
    all.erase(begin, all.end());
    return tail;
}

}  // namespace

void TreeBuilder::rejectDepth(SourcePosition position) {
    throw DocumentError(position, formatted("nesting passes the limit of {} levels", limits::nesting),
                        Code::limit);
}

bool TreeBuilder::wantsKey() const {
    return !open_.empty() && open_.back().kind == Value::Kind::map && !open_.back().hasKey;
}

void TreeBuilder::add(Value&& value) {
    if (value.isNull() && !open_.empty() && open_.back().kind == Value::Kind::map) {
        // An empty value has no position of its own, so it takes the position of its key.
        value.at({value.position().file, members_.back().line, members_.back().column});
    }
    next() = std::move(value);
}

Value TreeBuilder::close() {
    const Open closing = open_.back();
    open_.pop_back();
    Value value = closing.kind == Value::Kind::list ? Value(takeTail(elements_, closing.first))
                                                    : Value(takeTail(members_, closing.first));
    rejectDuplicates(value.members());

    value.at(closing.position);
    return value;
}

}  // namespace satchel::core
