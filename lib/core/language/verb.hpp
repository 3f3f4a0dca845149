#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/text.hpp"
#include "moves/move_table.hpp"

namespace satchel::core {

class Call;
class Language;
struct Condition;
struct Step;

/// Who may use a verb, and whether reach applies to it.
enum class Audience : std::uint8_t {
    author,
    /// An author verb that steers the script or a room, so that a hook may not use it.
    flow,
    player,
    /// Open to both roles; reach applies to a player's.
    question,
};

/// What a verb can do when a hook runs it, which is what the solver must allow for.
enum class VerbEffect : std::uint8_t {
    /// Anything, so the solver takes nothing for granted.
    unknown,
    /// It moves or spends stacks, as a player's verb does. The solver takes little more for granted.
    onStacks,
    none,
    refuses,
    // These never look at what is carried.
    sets,
    opens,
    closes,
    pays,
    raises,
    damages,
    heals,
    teleports,
    // For these two, its `exchange` says what.
    adds,
    removes,
    rolls,
    transforms,
    /// It changes only a copy's data.
    altersACopy,
    /// It empties, resizes or filters a container, or retires an item.
    disturbsABag,
    spawns,
    despawns,
};

/// What a room's client can tell of a step before it sends it.
enum class MirrorCheck : std::uint8_t { none, putsOn, takesOff };

/// What becomes of the step inside it.
enum class InnerStep : std::uint8_t { none, run, runCatchingErrors, queued };

enum class TransactionEnding : std::uint8_t { none, keeps, undoes };

/// All that other code may know of a verb; none of it goes by a verb's name.
struct VerbTraits {
    /// What `actions`, the tree, the solver and the fuzzer play it as.
    const MoveKind* move = nullptr;
    VerbEffect effect = VerbEffect::unknown;
    /// What one such step takes and gives.
    Exchange (*exchange)(const World& world, const Step& step) = nullptr;
    MirrorCheck mirrorCheck = MirrorCheck::none;
    InnerStep inner = InnerStep::none;
    TransactionEnding ending = TransactionEnding::none;
    /// The dead may use it; a hook and a room's client may not.
    bool passesTime = false;
    /// A no is a failure for `satchel do`.
    bool answersYesOrNo = false;
    /// Its refusal fails a run, and conditions do not count it as the last step.
    bool isAssertion = false;
    /// It means something only while one session lasts.
    bool needsHistory = false;
};

/// One row of the verb table.
struct VerbRow {
    /// As `help` shows it. The verb's name and parameters are read from it: see verb.cpp.
    std::string_view usage;
    Audience audience;
    bool (*handler)(Call& call);
    std::string_view help;
    std::string_view example;
    VerbTraits traits = {};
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
    /// Answers `expect solvable (GOAL)`. The analysis group supplies it.
    using SolvableTest = bool (*)(Call& call, const Condition& goal);

    /// Groups with the same title are listed together, where the first of them stands.
    explicit Language(std::span<const VerbGroup> groups, SolvableTest solvableTest = nullptr);
    Language(const Language&) = delete;
    Language& operator=(const Language&) = delete;

    const std::vector<Verb>& verbs() const { return verbs_; }
    const MoveTable& moves() const { return moves_; }
    /// By its name or another, in any letter case.
    const Verb* find(std::string_view name) const;
    /// Throws the error `unknown-verb`.
    const Verb& require(std::string_view name) const;

    /// Null in a program that has no solver.
    const SolvableTest isSolvable;

private:
    std::vector<Verb> verbs_;
    MoveTable moves_;
    /// Indexes of the verbs, by first letter.
    std::array<std::vector<std::size_t>, 26> byInitial_;
};

}  // namespace satchel::core
