#pragma once

#include "schema/record_reading.hpp"

// Writes any declared type. Only files that instantiate writeRecord include this.

namespace satchel::core::kind {

template <class T>
Value write(const Writer& writer, const T& record, Record /*kind*/) {
    return writeRecord(writer, record);
}

template <class T, class ListKind>
requires requires(ListKind kind) {
    kind.element;
}
Value write(const Writer& writer, const std::vector<T>& elements, const ListKind& kind) {
    Value::List list;
    list.reserve(elements.size());
    for (const T& element : elements) {
        list.push_back(write(writer, element, kind.element));
    }
    return list;
}

template <class Table, class Key, class Element>
Value write(const Writer& writer, const Table& table, const Map<Key, Element>& kind) {
    Value::Map members;
    for (const auto& [key, element] : table) {
        members.push_back({write(writer, key, kind.key).text(), write(writer, element, kind.element)});
    }
    // Item ids follow load order, which no output may show.
    std::sort(members.begin(), members.end(),
              [](const Member& left, const Member& right) { return left.key < right.key; });
    return members;
}

template <class T, class Key, class Element>
Value write(const Writer& writer, const SharedMap<T>& table, const Map<Key, Element>& kind) {
    return write(writer, table.all(), kind);
}

/// Whether a member is unset: it is absent, or both the member and its default are empty.
template <class Held>
bool isUnset(const Held& held, const Held& usual) {
    if constexpr (isOptional<Held> || std::same_as<Held, ItemId> || std::same_as<Held, LootTableId>) {
        return !held;
    } else if constexpr (std::same_as<Held, Value>) {
        return held.isNull();
    } else if constexpr (std::same_as<Held, core::Point> || std::same_as<Held, core::Range> ||
                         std::same_as<Held, std::string>) {
        return held == usual;
    } else if constexpr (requires { held.empty(); }) {
        return held.empty() && usual.empty();
    }
    return false;
}

/// Called by a type's `declare` for each of its fields.
template <class T>
class FieldWriter {
public:
    FieldWriter(const Writer& writer, const T& record) : writer_(writer), record_(record) {}

    template <class Owner, class Held, class Kind>
    void operator()(std::string_view key, Held Owner::*member, const Kind& kind, Analysis /*analysis*/,
                    std::string_view /*help*/, const FieldOptions& options = {}) {
        const Held& held = record_.*member;
        if (!isInPart(options) || (!writer_.showsUnset && isUnset(held, defaults().*member))) {
            return;
        }
        if constexpr (std::is_arithmetic_v<Held> || std::same_as<Held, Millis>) {
            const bool isAlwaysShown =
                options.isRequired || (writer_.part == Writer::Part::state && !options.isInternal);
            if (held == defaults().*member && !isAlwaysShown) {
                return;
            }
        }
        // The writer's part selects fields only inside a record of state. A definition's record is written
        // whole.
        Writer inner = writer_;
        inner.part = options.state ? writer_.part : Writer::Part::all;
        if constexpr (isOptional<Held>) {
            written_.add(key, held ? write(inner, *held, kind) : Value());
        } else {
            written_.add(key, write(inner, held, kind));
        }
    }

    Value take() { return std::move(written_); }

private:
    static const T& defaults() {
        static const T usual{};
        return usual;
    }

    bool isInPart(const FieldOptions& options) const {
        if (writer_.part == Writer::Part::definition) {
            return !options.state || (options.isComponent && !options.isInternal);
        }
        return options.state ? options.state->visibility <= writer_.viewer
                             : writer_.part == Writer::Part::all;
    }

    const Writer& writer_;
    const T& record_;
    Value written_ = Value::map();
};

}  // namespace satchel::core::kind

namespace satchel::core {

template <class T>
Value writeRecord(const Writer& writer, const T& record) {
    kind::FieldWriter<T> fields(writer, record);
    T::declare(fields);
    return fields.take();
}

}  // namespace satchel::core
