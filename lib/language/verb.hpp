#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/text.hpp"

namespace satchel::core {

class Call;
class Language;

/// Who may use a verb, and whether reach applies to it.
enum class Audience : std::uint8_t {
    author,
    /// An author verb that steers the script or a room, so that a hook may not use it.
    flow,
    player,
    /// Open to both roles; reach applies to a player's.
    question,
};

/// One row of the verb table.
struct VerbRow {
    /// As `help` shows it. The verb's name and parameters are read from it: see verb.cpp.
    std::string_view usage;
    Audience audience;
    bool (*handler)(Call& call);
    std::string_view help;
    std::string_view example;
};

struct Parameter {
    enum class Form : std::uint8_t { positional, afterKeyword, named, flag };
    enum class Kind : std::uint8_t { name, word, whole, number, flag, json, value, text, condition, step };

    /// In the JSON form, and before `=`.
    std::string name;
    Form form = Form::positional;
    Kind kind = Kind::name;
    /// `ITEM|SLOT`
    std::string_view placeholder = {};
    bool isRequired = false;
    /// For a named parameter: whether it stands in for the positional one before it.
    bool replacesPrevious = false;
    /// Its own bit among its verb's parameters.
    std::uint32_t bit = 0;
    /// The range of a whole number.
    int least = 1;
    int most = 0;
};

class Verb : public VerbRow {
public:
    Verb(const VerbRow& row, std::string_view groupName, const Language& owner);

    const Language* language;

    std::string_view name;
    std::string_view group;
    std::vector<Parameter> parameters;
    std::uint32_t requiredBits = 0;

    bool isForPlayers() const { return audience == Audience::player || audience == Audience::question; }
    /// Throws the error `not-allowed` unless it is.
    void requireForPlayers() const;
    /// By its name or, failing that, by another that people use for it, such as `item` for a STACK.
    /// Such a name passes over the parameters whose bits are in `given`.
    const Parameter* findParameter(std::string_view key, std::uint32_t given = 0) const;
    const Parameter* findKeyword(std::string_view word) const;
};

struct VerbGroup {
    std::string_view title;
    std::span<const VerbRow> rows;
};

struct OtherName {
    std::string_view name;
    std::string_view verb;
};

/// As in the C++ API.
inline constexpr auto otherVerbNames = std::to_array<OtherName>({
    {"addItem", "add"},
    {"removeItem", "remove"},
    {"moveStack", "move"},
    {"splitStack", "split"},
    {"countItem", "count"},
    {"hasItem", "has"},
    {"equipItem", "equip"},
    {"unequipItem", "unequip"},
    {"activateItem", "use"},
    {"dropItem", "drop"},
    {"declareInventory", "resize"},
    {"dumpState", "dump"},
    {"aiTree", "tree"},
});

/// The verbs that a script may use.
class Language {
public:
    explicit Language(std::span<const VerbGroup> groups);
    Language(const Language&) = delete;
    Language& operator=(const Language&) = delete;

    const std::vector<Verb>& verbs() const { return verbs_; }
    /// By its name or another, in any letter case.
    const Verb* find(std::string_view name) const;
    /// Throws the error `unknown-verb`.
    const Verb& require(std::string_view name) const;

private:
    std::vector<Verb> verbs_;
    /// Indexes of the verbs, by first letter.
    std::array<std::vector<std::size_t>, 26> byInitial_;
};

}  // namespace satchel::core
