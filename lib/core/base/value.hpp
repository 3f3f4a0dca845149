#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "base/shared.hpp"

namespace satchel::core {

/// Where something was written. `file` is an index that the loader resolves. Line 0 means no position.
struct SourcePosition {
    std::uint32_t file = 0;
    std::uint32_t line = 0;
    std::uint32_t column = 0;
};

struct Member;

/// The data of a JSON or YAML document, with positions. Copies share their lists and maps.
/// A scalar keeps its spelling, so that `010` can be read as text and no digit of a long number is lost.
class Value {
public:
    enum class Kind : std::uint8_t { null, boolean, number, text, list, map };
    using List = std::vector<Value>;
    using Map = std::vector<Member>;

    // The conversions are implicit so that building a document reads like the document.
    // NOLINTBEGIN(google-explicit-constructor)
    Value() = default;
    template <std::same_as<bool> Flag>
    Value(Flag flag) : Value(Kind::boolean, flag ? "true" : "false") {}
    template <std::integral Whole>
    requires(!std::same_as<Whole, bool>) Value(Whole number) : Value(Kind::number, std::to_string(number)) {}
    Value(double number);
    Value(std::string text) : Value(Kind::text, std::move(text)) {}
    Value(std::string_view text) : Value(std::string(text)) {}
    Value(const char* text) : Value(std::string(text)) {}
    Value(List elements);
    Value(Map members);
    // NOLINTEND(google-explicit-constructor)
    Value(Kind scalarKind, std::string spelling) : content_(std::move(spelling)), kind_(scalarKind) {}

    static Value list() { return List{}; }
    static Value map();
    template <class Range>
    static Value listOf(const Range& range) {
        return List(std::begin(range), std::end(range));
    }

    Kind kind() const { return kind_; }
    bool isNull() const { return kind_ == Kind::null; }
    bool isBoolean() const { return kind_ == Kind::boolean; }
    bool isNumber() const { return kind_ == Kind::number; }
    bool isText() const { return kind_ == Kind::text; }
    bool isList() const { return kind_ == Kind::list; }
    bool isMap() const { return kind_ == Kind::map; }
    bool isScalar() const { return isBoolean() || isNumber() || isText(); }

    /// These accessors return an empty or zero value if the value is of another kind.
    bool isTrue() const;
    double number() const;
    const std::string& text() const {
        return content_.index() == 0 ? *std::get_if<std::string>(&content_) : noText();
    }
    /// The elements of a list. Any other value counts as a list of itself.
    List oneOrMore() const { return isList() ? elements() : List{*this}; }
    const List& elements() const { return isList() ? **std::get_if<Shared<List>>(&content_) : noElements(); }
    const Map& members() const { return isMap() ? **std::get_if<Shared<Map>>(&content_) : noMembers(); }
    bool isEmpty() const;
    std::vector<std::string> keys() const;
    /// How deeply lists and maps are nested; 0 for a scalar.
    int depth() const;

    const Member* findMember(std::string_view key) const;
    const Value* find(std::string_view key) const;
    /// The member's value, or null.
    const Value& operator[](std::string_view key) const;

    /// Turns a null value into a scalar in place, which is quicker than assigning a scalar.
    void becomeScalar(Kind kind, std::string_view spelling, SourcePosition position) {
        std::get_if<std::string>(&content_)->append(spelling);
        kind_ = kind;
        position_ = position;
    }
    /// Returns null unless this value is a map that no copy shares.
    Map* ownMembers();
    /// Whether another copy shares this value's list or map.
    bool isShared() const;

    /// Appends a member whose key the map does not have yet.
    Value& add(std::string_view key, Value value);
    Value& addUnlessEmpty(std::string_view key, Value value);
    /// Appends the member, keeping the source position of its key.
    Value& addMember(Member member);
    Value& addAll(const Value& other);
    Value& set(std::string_view key, Value value);
    Value& erase(std::string_view key);
    Value& push(Value element);

    const SourcePosition& position() const { return position_; }
    Value& at(SourcePosition position);
    /// Whether each line of this text is a line of its file, the first at `position`.
    bool isBlock() const { return isBlock_; }
    Value& asBlockAt(SourcePosition firstLine);

    /// An address that is equal for copies of the same list or map, and for no other values.
    const void* identity() const;
    /// Returns a copy with sorted keys and with each number in its canonical spelling.
    Value canonical() const;
    /// Equal as data: positions, key order and the spelling of numbers do not count.
    bool operator==(const Value& other) const;

private:
    static const std::string& noText();
    static const List& noElements();
    static const Map& noMembers();
    Map& editMembers();

    std::variant<std::string, Shared<List>, Shared<Map>> content_;
    SourcePosition position_;
    Kind kind_ = Kind::null;
    bool isBlock_ = false;
};

struct Member {
    std::string key;
    Value value;
    std::uint32_t line = 0;
    std::uint32_t column = 0;

    SourcePosition keyPosition() const {
        return line == 0 ? value.position() : SourcePosition{value.position().file, line, column};
    }
};

std::vector<const Member*> sortedByKey(const Value::Map& members);

/// For messages: `the text "lots"`, `2.5`, `a list`.
std::string describeValue(const Value& value);

}  // namespace satchel::core
