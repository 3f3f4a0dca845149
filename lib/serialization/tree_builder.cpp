#include "serialization/tree_builder.hpp"

#include <unordered_map>
#include <utility>

#include "base/errors.hpp"
#include "base/limits.hpp"
#include "base/numbers.hpp"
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
    // A long one stays where it is, so that it is never in memory twice.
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

/// In YAML, `{weight: 0,5}` is a weight of 0 and a key 5.
void rejectDecimalCommas(const Value::Map& members) {
    for (std::size_t index = 1; index < members.size(); ++index) {
        const Value& whole = members[index - 1].value;
        const Member& fraction = members[index];
        if (fraction.value.isNull() && whole.isNumber() && parseDigits(fraction.key) &&
            fraction.line == whole.position().line &&
            fraction.column == whole.position().column + whole.text().size() + 1) {
            failAt(whole.position(), "{},{} has a decimal comma; write a point", whole.text(), fraction.key);
        }
    }
}

}  // namespace

void TreeBuilder::checkDepth(int levels, SourcePosition position) const {
    if (depth() + levels > deepest_) {
        throw DocumentError(position, formatted("nesting passes the limit of {} levels", limits::nesting),
                            Code::limit);
    }
}

void TreeBuilder::open(Value::Kind kind, SourcePosition position) {
    checkDepth(1, position);
    open_.push_back({kind, position, kind == Value::Kind::map ? members_.size() : elements_.size()});
}

bool TreeBuilder::wantsKey() const {
    return !open_.empty() && open_.back().kind == Value::Kind::map && !open_.back().hasKey;
}

void TreeBuilder::key(std::string_view key, SourcePosition position) {
    Member& member = members_.emplace_back();
    member.key.append(key);
    member.line = position.line;
    member.column = position.column;
    open_.back().hasKey = true;
}

Value& TreeBuilder::next() {
    if (open_.empty()) {
        return root_ = Value();
    }
    open_.back().hasKey = false;
    return open_.back().kind == Value::Kind::list ? elements_.emplace_back() : members_.back().value;
}

void TreeBuilder::add(Value value) {
    if (value.isNull() && !open_.empty() && open_.back().kind == Value::Kind::map) {
        // An empty value has no place of its own.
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
    rejectDecimalCommas(value.members());
    value.at(closing.position);
    return value;
}

}  // namespace satchel::core
