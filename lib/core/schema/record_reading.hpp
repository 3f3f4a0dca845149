#pragma once

#include "base/shared_map.hpp"
#include "schema/checks.hpp"
#include "schema/leaf_codecs.hpp"

// Reads any declared type. Only files that instantiate readRecord include this.

namespace satchel::core::kind {

template <class T>
constexpr bool isOptional = false;
template <class T>
inline constexpr bool isOptional<std::optional<T>> = true;
template <class T>
inline constexpr bool isOptional<Shared<T>> = true;

template <class T>
void read(Reader& reader, const Value& value, T& out, Record /*kind*/) {
    readRecord(reader, value, out);
}

template <class T, class Element>
void read(Reader& reader, const Value& value, std::vector<T>& out, const List<Element>& kind) {
    if (!value.isList()) {
        rejectKind(value, "a list");
    }
    if (value.elements().size() < kind.least || value.elements().size() > kind.most) {
        const bool isShort = value.elements().size() < kind.least;
        failAt(value.position(), "must have {} {} entries", isShort ? "at least" : "within the limit of",
               isShort ? kind.least : kind.most);
    }
    out.clear();
    out.reserve(value.elements().size());
    for (const Value& element : value.elements()) {
        if (!element.isNull() || kind.least > 0) {
            reader.within("", [&] { read(reader, element, out.emplace_back(), kind.element); });
        }
    }
}

template <class T, class Element>
void read(Reader& reader, const Value& value, std::vector<T>& out, const OneOrMore<Element>& kind) {
    Value list = value.isList() ? value : Value(Value::List{value});
    if constexpr (std::same_as<Element, Step>) {
        list = value.isText() ? linesOfScript(value) : list;
    }
    read(reader, list, out, List<Element>{kind.element});
}

template <class Table, class Key, class Element>
void read(Reader& reader, const Value& value, Table& out,
          const Map<Key, Element>& kind) requires(!isOptional<Table>) {
    requireMap(value);
    for (const Member& member : value.members()) {
        reader.within(member.key, [&] {
            typename Table::key_type key{};
            read(reader, Value(member.key).at(member.keyPosition()), key, kind.key);
            if (!member.value.isNull() || kind.holdsDefinitions) {
                read(reader, member.value, out[key], kind.element);
            }
        });
    }
}

template <class T, class Key, class Element>
void read(Reader& reader, const Value& value, SharedMap<T>& out, const Map<Key, Element>& kind) {
    typename SharedMap<T>::Entries entries;
    read(reader, value, entries, kind);
    for (auto& [name, entry] : entries) {
        out.set(name, std::move(entry));
    }
}

template <class T, class Kind>
void readMember(Reader& reader, const Value& value, T& out, const Kind& kind) {
    read(reader, value, out, kind);
}

template <class T, class Kind>
void readMember(Reader& reader, const Value& value, std::optional<T>& out, const Kind& kind) {
    T given = out ? *out : T{};
    read(reader, value, given, kind);
    out = std::move(given);
}

template <class T, class Kind>
void readMember(Reader& reader, const Value& value, Shared<T>& out, const Kind& kind) {
    read(reader, value, out.edit(), kind);
}

/// Called by a type's `declare` for each of its fields.
template <class T>
class FieldReader {
public:
    FieldReader(Reader& reader, const Value& value, T& record)
        : reader_(reader),
          value_(value),
          record_(record),
          keys_(value.isScalar() ? 1 : value.members().size()),
          sieve_(value.isScalar() ? ~std::uint64_t{0} : 0) {
        for (const Member& member : value.members()) {
            sieve_ |= sieveBitOf(member.key);
        }
    }

    template <class Owner, class Held, class Kind>
    [[gnu::always_inline]] void operator()(std::string_view key, Held Owner::*member, const Kind& kind,
                                           Analysis /*analysis*/, std::string_view /*help*/,
                                           const FieldOptions& options = {}) {
        if ((sieve_ & (sieveBitOf(key) | sieveBitOf(options.alias))) != 0 || options.isRequired) {
            readField(key, member, kind, options);
        }
    }

    std::size_t keysTaken() const { return keysTaken_; }

private:
    /// The key's bit in a Bloom filter of the given keys. Most fields are not given, and the filter skips
    /// most of those without a look-up.
    static constexpr std::uint64_t sieveBitOf(std::string_view key) {
        return key.empty()
                   ? 0
                   : std::uint64_t{1}
                         << (static_cast<unsigned char>(key.front()) * std::size_t{7} + key.size()) % 64;
    }

    template <class Owner, class Held, class Kind>
    void readField(std::string_view key, Held Owner::*member, const Kind& kind, const FieldOptions& options) {
        const Value* given = keysTaken_ < keys_ ? take(key, options) : nullptr;
        if constexpr (requires { record_.*member = std::nullopt; } && !std::same_as<Kind, Selection>) {
            // In a save, null means that play has removed the value.
            if (reader_.readsOnlyState && options.state && !options.isComponent && given != nullptr &&
                given->isNull()) {
                record_.*member = std::nullopt;
            }
        }
        if (given == nullptr || (given->isNull() && !options.isComponent && !std::same_as<Kind, Selection>)) {
            if (options.isRequired) {
                reader_.error(value_.position(), formatted("`{}` is missing", key));
            }
            return;
        }
        if (reader_.readsOnlyState && !isApplied(record_.*member, options)) {
            return;
        }
        reader_.within(value_.isScalar() ? "" : key,
                       [&] { readMember(reader_, *given, record_.*member, kind); });
    }

    const Value* take(std::string_view key, const FieldOptions& options) {
        const Value* given = value_.isScalar() && options.isShorthand ? &value_ : value_.find(key);
        const Member* aliased = options.alias.empty() ? nullptr : value_.findMember(options.alias);
        keysTaken_ += (given != nullptr ? 1U : 0U) + (aliased != nullptr ? 1U : 0U);
        if (aliased == nullptr) {
            return given;
        }
        if (given != nullptr && *given != aliased->value) {
            reader_.error(aliased->keyPosition(),
                          formatted("give `{}` or `{}`, not both", key, options.alias));
        }
        return &aliased->value;
    }

    template <class Held>
    static bool isApplied(const Held& held, const FieldOptions& options) {
        if constexpr (isOptional<Held>) {
            return options.state && (!options.isComponent || static_cast<bool>(held));
        }
        return options.state.has_value();
    }

    Reader& reader_;
    const Value& value_;
    T& record_;
    std::size_t keys_;
    std::uint64_t sieve_;
    std::size_t keysTaken_ = 0;
};

}  // namespace satchel::core::kind

namespace satchel::core {

template <class T>
void readRecord(Reader& reader, const Value& value, T& record) {
    if (value.isList() || (value.isScalar() && shapeOf<T>().shorthandField() == nullptr)) {
        rejectKind(value, "a map");
    }
    const std::size_t errorsBefore = reader.errors.size();
    kind::FieldReader<T> fields(reader, value, record);
    T::declare(fields);
    if (fields.keysTaken() < value.members().size() && !reader.readsOnlyState) {
        reportUnknownKeys(reader, value, shapeOf<T>());
    }
    if constexpr (requires { check(reader, value, record); }) {
        if (reader.errors.size() == errorsBefore) {
            check(reader, value, record);
        }
    }
}

}  // namespace satchel::core
