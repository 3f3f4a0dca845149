#include "base/value.hpp"

#include <algorithm>

#include "base/numbers.hpp"
#include "base/text.hpp"

namespace satchel::core {
namespace {

bool haveEqualMembers(const Value::Map& left, const Value::Map& right) {
    const auto sortedLeft = sortedByKey(left);
    const auto sortedRight = sortedByKey(right);
    return std::equal(sortedLeft.begin(), sortedLeft.end(), sortedRight.begin(), sortedRight.end(),
                      [](const Member* one, const Member* other) {
                          return one->key == other->key && one->value == other->value;
                      });
}

}  // namespace

std::vector<const Member*> sortedByKey(const Value::Map& members) {
    std::vector<const Member*> sorted;
    sorted.reserve(members.size());
    for (const Member& member : members) {
        sorted.push_back(&member);
    }
    std::sort(sorted.begin(), sorted.end(),
              [](const Member* left, const Member* right) { return left->key < right->key; });
    return sorted;
}

Value::Value(double number) : Value(Kind::number, formatNumber(number)) {}
Value::Value(List elements) : content_(Shared<List>(std::move(elements))), kind_(Kind::list) {}
Value::Value(Map members) : content_(Shared<Map>(std::move(members))), kind_(Kind::map) {}

Value Value::map() {
    return Map{};
}

bool Value::isTrue() const {
    return isBoolean() && toLowerAscii(text().front()) == 't';
}

double Value::number() const {
    return isNumber() ? parseNumber(text()).value_or(0) : 0;
}

const std::string& Value::noText() {
    static const std::string none;
    return none;
}

const Value::List& Value::noElements() {
    static const List none;
    return none;
}

const Value::Map& Value::noMembers() {
    static const Map none;
    return none;
}

bool Value::isShared() const {
    return isMap() ? std::get<Shared<Map>>(content_).isShared()
                   : isList() && std::get<Shared<List>>(content_).isShared();
}

Value::Map* Value::ownMembers() {
    return isMap() && !isShared() ? &editMembers() : nullptr;
}

bool Value::isEmpty() const {
    return !isScalar() && elements().empty() && members().empty();
}

std::vector<std::string> Value::keys() const {
    std::vector<std::string> all;
    for (const Member& member : members()) {
        all.push_back(member.key);
    }
    return all;
}

int Value::depth() const {
    int deepest = 0;
    for (const Value& element : elements()) {
        deepest = std::max(deepest, element.depth());
    }
    for (const Member& member : members()) {
        deepest = std::max(deepest, member.value.depth());
    }
    return isList() || isMap() ? deepest + 1 : 0;
}

const Member* Value::findMember(std::string_view key) const {
    for (const Member& member : members()) {
        if (member.key == key) {
            return &member;
        }
    }
    return nullptr;
}

const Value* Value::find(std::string_view key) const {
    const Member* member = findMember(key);
    return member != nullptr ? &member->value : nullptr;
}

const Value& Value::operator[](std::string_view key) const {
    static const Value null;
    const Value* value = find(key);
    return value != nullptr ? *value : null;
}

Value::Map& Value::editMembers() {
    if (!isMap()) {
        content_ = Shared<Map>(Map{});
        kind_ = Kind::map;
    }
    return std::get<Shared<Map>>(content_).editInPlace();
}

Value& Value::add(std::string_view key, Value value) {
    constexpr std::size_t usualSize = 4;
    Map& all = editMembers();
    if (all.empty()) {
        all.reserve(usualSize);
    }
    all.push_back({std::string(key), std::move(value)});
    return *this;
}

Value& Value::addUnlessEmpty(std::string_view key, Value value) {
    return value.isEmpty() ? *this : add(key, std::move(value));
}

Value& Value::addMember(Member member) {
    editMembers().push_back(std::move(member));
    return *this;
}

Value& Value::addAll(const Value& other) {
    Map& all = editMembers();
    all.insert(all.end(), other.members().begin(), other.members().end());
    return *this;
}

Value& Value::set(std::string_view key, Value value) {
    for (Member& member : editMembers()) {
        if (member.key == key) {
            member.value = std::move(value);
            return *this;
        }
    }
    return add(key, std::move(value));
}

Value& Value::erase(std::string_view key) {
    if (find(key) != nullptr) {
        std::erase_if(editMembers(), [&](const Member& member) { return member.key == key; });
    }
    return *this;
}

Value& Value::push(Value element) {
    if (!isList()) {
        content_ = Shared<List>(List{});
        kind_ = Kind::list;
    }
    std::get<Shared<List>>(content_).editInPlace().push_back(std::move(element));
    return *this;
}

Value& Value::at(SourcePosition position) {
    position_ = position;
    return *this;
}

Value& Value::asBlockAt(SourcePosition firstLine) {
    isBlock_ = true;
    return at(firstLine);
}

const void* Value::identity() const {
    if (isList()) {
        return &elements();
    }
    return isMap() ? &members() : nullptr;
}

Value Value::canonical() const {
    Value result = *this;
    if (isBoolean()) {
        result = isTrue();
    } else if (isNumber()) {
        result = Value(Kind::number, canonicalNumber(text()));
    } else if (isList()) {
        result = list();
        for (const Value& element : elements()) {
            result.push(element.canonical());
        }
    } else if (isMap()) {
        result = map();
        for (const Member* member : sortedByKey(members())) {
            result.add(member->key, member->value.canonical());
        }
    }
    return result.at(position_);
}

bool Value::operator==(const Value& other) const {
    if (kind_ != other.kind_) {
        return false;
    }
    switch (kind_) {
        case Kind::boolean:
            return isTrue() == other.isTrue();
        case Kind::number:
            return text() == other.text() || canonicalNumber(text()) == canonicalNumber(other.text());
        case Kind::list:
            return elements() == other.elements();
        case Kind::map:
            return haveEqualMembers(members(), other.members());
        default:
            return text() == other.text();
    }
}

std::string describeValue(const Value& value) {
    constexpr std::size_t longestShown = 40;
    switch (value.kind()) {
        case Value::Kind::null:
            return "empty";
        case Value::Kind::text:
            return "the text " + cite(value.text());
        case Value::Kind::list:
            return "a list";
        case Value::Kind::map:
            return "a map";
        default:
            return value.text().substr(0, longestShown);
    }
}

}  // namespace satchel::core
