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
    /// An author's verb that controls the script or a room. A hook may not use it.
    flow,
    player,
    /// Open to both roles. Reach applies when a player asks.
    question,
};

/// What a verb can do when a hook runs it. The solver must allow for that effect.
enum class VerbEffect : std::uint8_t {
    /// The verb may do anything, so the solver assumes nothing.
    unknown,
    /// The verb moves or spends stacks, as a player's verb does. The solver assumes little more than for
    /// `unknown`.
    onStacks,
    none,
    refuses,
    // The effects from here to `teleports` never depend on what is carried.
    sets,
    opens,
    closes,
    pays,
    raises,
    damages,
    heals,
    teleports,
    // For `adds`, `removes` and `rolls`, the verb's `exchange` says which copies are affected. For `pays`, it
    // has the coins.
    adds,
    removes,
    rolls,
    transforms,
    /// The verb changes only a copy's data.
    altersACopy,
    /// The verb empties, resizes or filters a container, or retires an item.
    disturbsABag,
    spawns,
    despawns,
};

/// What a room's client can check about a step before sending it.
enum class MirrorCheck : std::uint8_t { none, putsOn, takesOff };

/// What a verb does with the step nested inside it.
enum class InnerStep : std::uint8_t { none, run, runCatchingErrors, queued };

/// What a verb does to the durability of the copy that it names.
enum class DurabilityChange : std::uint8_t { none, lowers, raises };

enum class TransactionEnding : std::uint8_t { none, keeps, undoes };

/// Everything that other code may know about a verb. No code should test a verb's name instead.
struct VerbTraits {
    /// The kind of move that `actions`, the tree, the solver and the fuzzer use for this verb.
    const MoveKind* move = nullptr;
    VerbEffect effect = VerbEffect::unknown;
    /// Returns what one step with this verb takes and gives.
    Exchange (*exchange)(const World& world, const Step& step) = nullptr;
    DurabilityChange durability = DurabilityChange::none;
    MirrorCheck mirrorCheck = MirrorCheck::none;
    InnerStep inner = InnerStep::none;
    TransactionEnding ending = TransactionEnding::none;
    /// A dead actor may use such a verb. A hook or a room's client may not.
    bool passesTime = false;
    /// `satchel do` treats the answer no as a failure.
    bool answersYesOrNo = false;
    /// A refusal of this verb fails the run, and conditions do not count the verb as the last step.
    bool isAssertion = false;
    /// The verb is meaningful only within a single session.
    bool needsHistory = false;
};

/// One row of the verb table.
struct VerbRow {
    /// The usage line that `help` shows. The verb's name and parameters are parsed from it: see verb.cpp.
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

    /// The key in the JSON form, and the word before `=` in the text form.
    std::string name;
    Form form = Form::positional;
    Kind kind = Kind::name;
    /// The placeholder in the usage line, such as `ITEM|SLOT`.
    std::string_view placeholder = {};
    bool isRequired = false;
    /// For a named parameter: whether it is an alternative to the positional parameter before it.
    bool replacesPrevious = false;
    /// The bit that identifies this parameter among its verb's parameters.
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
    /// Throws the error `not-allowed` unless the verb is for players.
    void requireForPlayers() const;
    /// Finds a parameter by its name or, failing that, by a common synonym, such as `item` for a STACK. A
    /// synonym skips the parameters whose bits are set in `given`.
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

/// The verbs' alternative names, as used in the C++ API.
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

    /// Groups with the same title are listed together, at the position of the first such group.
    explicit Language(std::span<const VerbGroup> groups, SolvableTest solvableTest = nullptr);
    Language(const Language&) = delete;
    Language& operator=(const Language&) = delete;

    const std::vector<Verb>& verbs() const { return verbs_; }
    const MoveTable& moves() const { return moves_; }
    /// Finds a verb by its name or an alternative name, ignoring case.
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
