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
              "The parts that are written and read; by default all.");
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
    Words ignore;

    static void declare(auto& field) {
        field("given", &AuditSettings::given, kind::OneOrMore<kind::Name>{},
              "Items, or `tag=TAG`, that the game hands out without limit.");
        field("ignore", &AuditSettings::ignore, kind::OneOrMore<kind::Text>{},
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

    static void declare(auto& field) {
        field("id", &TaskSettings::id, kind::Name{}, "Its name in results.");
        field("instruction", &TaskSettings::instruction, kind::Text{},
              "What the agent is told; by default the goal in words.");
        field("maxSteps", &TaskSettings::maxSteps, kind::Whole{1, limits::taskSteps},
              "It ends after so many player steps.");
        field("fail", &TaskSettings::fail, kind::Condition{}, "It is lost when this holds.");
        field("milestones", &TaskSettings::milestones,
              kind::List<kind::Condition>{.most = limits::milestones},
              "Each pays a share of the reward when it first holds.");
        field("optimal", &TaskSettings::optimal, kind::Whole{}, "The fewest steps that win.");
        field("plan", &TaskSettings::plan, kind::List<kind::Text>{}, "Steps that win.");
        field("impossible", &TaskSettings::impossible, kind::Flag{},
              "No play reaches the goal, so `give-up` wins.");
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

    static void declare(auto& field) {
        const FieldOptions internal{.isInternal = true};
        field("satchel", &Settings::version, kind::Whole{1, formatVersion}, "The format version.");
        field("snapshot", &Settings::isSnapshot, kind::Flag{}, "Marks a scene that Satchel wrote.");
        field("include", &Settings::include, kind::OneOrMore<kind::Text>{},
              "Files that this one is laid over.");
        field("player", &Settings::player, kind::Identifier{}, "The default actor.");
        field("save", &Settings::save, kind::Record{}, "What a save holds.");
        field("load", &Settings::load, kind::Text{}, "A save to apply to the scene before its script.");
        field("tickSeconds", &Settings::tick, kind::Seconds{0.001}, "The period of `tick` hooks.");
        field("seed", &Settings::seed, kind::Whole{}, "Decides every roll of a loot table.");
        field("warnings", &Settings::warnings, kind::Choice{warningsNames},
              "With `error`, a warning stops the scene or a save from loading.");
        field("goal", &Settings::goal, kind::Condition{}, "What an agent or `solve` is to reach.");
        field("task", &Settings::task, kind::Record{}, "Makes the goal an episode, with rewards and an end.",
              {.isComponent = true});
        field("phrases", &Settings::phrases, kind::Map<kind::Text, kind::Text>{},
              "Other ways to say steps, with holes in capitals.");
        field("audit", &Settings::audit, kind::Record{}, "What `satchel audit` takes for granted.");
        field("script", &Settings::script, kind::Any{}, "Text, or a list of steps in text or JSON form.");
        field("show", &Settings::show, kind::OneOrMore<kind::Choice>{{shownPartNames}},
              "What `run` prints; by default all.");
        field("meta", &Settings::meta, kind::Any{}, "The game's own data.");
        field("$schema", &Settings::schema, kind::Any{}, "For editors.");
        auto globalField = [&](std::string_view key, auto member, auto fieldKind, std::string_view help,
                               const FieldOptions& /*options*/) {
            field(snapshotKeyOf(key), member, fieldKind, help, FieldOptions{.isInternal = true});
        };
        GlobalState::declare(globalField);
        field("$gone", &Settings::gone, kind::Identifiers{}, "Entities of the first scene that are no more.",
              internal);
        field("$room", &Settings::roomPlayers, kind::Any{},
              "A room's players, with the saves of those who left.", internal);
        field("$setAside", &Settings::setAside, kind::Any{},
              "What a loaded save had and the scene did not know.", internal);
        field("$saved", &Settings::foreignSaveKeys, kind::Any{}, "The game's own keys of a loaded save.",
              internal);
    }
};

}  // namespace satchel::core
