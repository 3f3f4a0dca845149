#pragma once

#include <array>
#include <optional>

#include "model/global_state.hpp"
#include "model/hooks.hpp"
#include "model/units.hpp"

namespace satchel::core {

constexpr int formatVersion = 1;

enum class ShownPart : std::uint8_t { steps, state, tree };
inline constexpr auto shownPartNames = std::to_array<std::string_view>({"steps", "state", "tree"});

enum class Warnings : std::uint8_t { warn, error };
inline constexpr auto warningsNames = std::to_array<std::string_view>({"warn", "error"});

struct SaveSettings {
    std::optional<std::vector<SavePart>> include;

    static void declare(auto& field) {
        field("include", &SaveSettings::include, kind::OneOrMore<kind::Choice>{{savePartNames}},
              Analysis::ignores, "The parts that are written and read; by default all.");
    }
};

enum class FindingKind : std::uint8_t {
    unobtainable,
    uncraftable,
    unwearable,
    unreachable,
    endless,
    impossibleGoal,
    deadEnd
};
inline constexpr auto findingKindNames = std::to_array<std::string_view>(
    {"unobtainable", "uncraftable", "unwearable", "unreachable", "endless", "impossible-goal", "dead-end"});

struct AuditSettings {
    Words given;
    Words respawns;
    Words ignore;

    static void declare(auto& field) {
        field("given", &AuditSettings::given, kind::OneOrMore<kind::Name>{}, Analysis::models,
              "Items, or `tag=TAG`, that the game hands out without limit.");
        field("respawns", &AuditSettings::respawns, kind::OneOrMore<kind::Name>{}, Analysis::models,
              "Entities that come back after they die: ids, `tag=TAG`, or `*` for all.");
        field("ignore", &AuditSettings::ignore, kind::OneOrMore<kind::Text>{}, Analysis::models,
              "Findings to accept, as `KIND SUBJECT`; `*` stands for anything.");
    }
};

struct TaskSettings {
    std::string id;
    std::string instruction;
    std::optional<std::int64_t> maxSteps;
    std::optional<Parsed<Condition>> fail;
    std::vector<Parsed<Condition>> milestones;
    std::optional<std::int64_t> optimal;
    Words plan;
    bool impossible = false;
    bool reveal = false;

    static void declare(auto& field) {
        field("id", &TaskSettings::id, kind::Name{}, Analysis::ignores, "Its name in results.");
        field("instruction", &TaskSettings::instruction, kind::Text{}, Analysis::ignores,
              "What the agent is told; by default the goal in words.");
        field("maxSteps", &TaskSettings::maxSteps, kind::Whole{1, limits::taskSteps}, Analysis::ignores,
              "It ends after so many player steps.");
        field("fail", &TaskSettings::fail, kind::Condition{}, Analysis::ignores,
              "It is lost when this holds.");
        field("milestones", &TaskSettings::milestones,
              kind::List<kind::Condition>{.most = limits::milestones}, Analysis::ignores,
              "Each pays a share of the reward when it first holds.");
        field("optimal", &TaskSettings::optimal, kind::Whole{}, Analysis::ignores,
              "The fewest steps that win.");
        field("plan", &TaskSettings::plan, kind::List<kind::Text>{}, Analysis::ignores, "Steps that win.");
        field("impossible", &TaskSettings::impossible, kind::Flag{}, Analysis::ignores,
              "No play reaches the goal, so `give-up` wins.");
        field("reveal", &TaskSettings::reveal, kind::Flag{}, Analysis::ignores,
              "`details` shows the whole world.");
    }
};

/// A snapshot's key for a field of GlobalState: `$time` for `time`.
std::string_view snapshotKeyOf(std::string_view key);

/// The keys of a scene that are neither definitions nor entities.
struct Settings : GlobalState {
    int version = formatVersion;
    bool isSnapshot = false;
    std::vector<std::string> include;
    std::string player;
    std::optional<SaveSettings> save;
    std::string load;
    Millis tick{1000};
    std::int64_t seed = 0;
    std::optional<Warnings> warnings;
    std::optional<Parsed<Condition>> goal;
    std::optional<TaskSettings> task;
    std::map<std::string, std::string, std::less<>> phrases;
    std::optional<AuditSettings> audit;
    Value script;
    std::optional<std::vector<ShownPart>> show;
    Value meta;
    Value schema;

    std::vector<std::string> gone;
    Value foreignSaveKeys;
    Value roomPlayers;
    Value setAside;

    AuditSettings auditOrDefaults() const { return audit.value_or(AuditSettings()); }

    static void declare(auto& field) {
        const FieldOptions internal{.isInternal = true};
        field("satchel", &Settings::version, kind::Whole{1, formatVersion}, Analysis::ignores,
              "The format version.");
        field("snapshot", &Settings::isSnapshot, kind::Flag{}, Analysis::ignores,
              "Marks a scene that Satchel wrote.");
        field("include", &Settings::include, kind::OneOrMore<kind::Text>{}, Analysis::ignores,
              "Other scene files to merge in. This file's own keys override theirs.");
        field("player", &Settings::player, kind::Identifier{}, Analysis::models, "The default actor.");
        field("save", &Settings::save, kind::Record{}, Analysis::ignores, "What a save holds.");
        field("load", &Settings::load, kind::Text{}, Analysis::ignores,
              "A save to apply to the scene before its script.");
        field("tickSeconds", &Settings::tick, kind::Seconds{0.001}, Analysis::models,
              "The period of `tick` hooks.");
        field("seed", &Settings::seed, kind::Whole{}, Analysis::models,
              "Decides every roll of a loot table.");
        field("warnings", &Settings::warnings, kind::Choice{warningsNames}, Analysis::ignores,
              "With `error`, a warning stops the scene or a save from loading.");
        field("goal", &Settings::goal, kind::Condition{}, Analysis::models,
              "What an agent or `solve` is to reach.");
        field("task", &Settings::task, kind::Record{}, Analysis::ignores,
              "Makes the goal an episode, with rewards and an end.", {.isComponent = true});
        field("phrases", &Settings::phrases, kind::Map<kind::Text, kind::Text>{}, Analysis::ignores,
              "Other ways to say steps, with holes in capitals.");
        field("audit", &Settings::audit, kind::Record{}, Analysis::models,
              "What `satchel audit` takes for granted.");
        field("script", &Settings::script, kind::Any{}, Analysis::ignores,
              "Text, or a list of steps in text or JSON form.");
        field("show", &Settings::show, kind::OneOrMore<kind::Choice>{{shownPartNames}}, Analysis::ignores,
              "What `run` prints; by default all.");
        field("meta", &Settings::meta, kind::Any{}, Analysis::ignores, "The game's own data.");
        field("$schema", &Settings::schema, kind::Any{}, Analysis::ignores, "For editors.");
        auto globalField = [&](std::string_view key, auto member, auto fieldKind, Analysis analysis,
                               std::string_view help, const FieldOptions& /*options*/) {
            field(snapshotKeyOf(key), member, fieldKind, analysis, help, FieldOptions{.isInternal = true});
        };
        GlobalState::declare(globalField);
        field("$gone", &Settings::gone, kind::Identifiers{}, Analysis::ignores,
              "Entities of the first scene that are no more.", internal);
        field("$room", &Settings::roomPlayers, kind::Any{}, Analysis::ignores,
              "A room's players, with the saves of those who left.", internal);
        field("$setAside", &Settings::setAside, kind::Any{}, Analysis::ignores,
              "What a loaded save had and the scene did not know.", internal);
        field("$saved", &Settings::foreignSaveKeys, kind::Any{}, Analysis::ignores,
              "The game's own keys of a loaded save.", internal);
    }
};

}  // namespace satchel::core
