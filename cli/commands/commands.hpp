#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>

#include "audit/audit_context.hpp"
#include "io/scene_files.hpp"
#include "io/status.hpp"
#include "scenario/transcript.hpp"
#include "verifier/verifier.hpp"

namespace satchel::core::cli {

// The commands and their options. The commands throw FileError and UsageError.

struct RunOptions {
    SceneOptions scene;
    std::string script;
    Words steps;
    std::string save;
    std::string snapshot;
    Format format = Format::text;
    std::optional<std::vector<ShownPart>> show;
    bool explains = false;
    bool isStrict = false;
    /// For `dump` and `tree`.
    bool isBare = false;
    /// For `tree`.
    bool showsDetails = false;
};
Exit runScenario(const RunOptions& options);

struct DoOptions {
    SceneOptions scene;
    Words words;
    Words steps;
    Format format = Format::text;
};
Exit doSteps(const DoOptions& options);

struct CheckOptions {
    Words paths;
    std::optional<Warnings> warnings;
};
Exit checkFiles(const CheckOptions& options);

struct DiffOptions {
    std::string before;
    std::string after;
    bool comparesDefinitions = false;
    bool comparesBalance = false;
    std::optional<std::int64_t> seed;
    std::optional<Warnings> warnings;
    Format format = Format::text;
};
Exit diffStates(const DiffOptions& options);

/// One of several parts of a list. Entries are dealt to the parts in turn, and `number` counts from 1.
struct Shard {
    std::size_t number = 1;
    std::size_t of = 1;
};

struct TestOptions {
    Words paths;
    bool updates = false;
    bool prunes = false;
    std::string filter;
    /// 0 means one job for each core.
    std::size_t jobs = 0;
    Shard shard;
    std::string junit;
    std::optional<std::int64_t> seed;
    std::optional<Warnings> warnings;
};
Exit testGoldens(const TestOptions& options);

/// For `play`, `serve` and `mcp`.
struct ServeOptions {
    SceneOptions scene;
    std::string record;
    Role role = Role::author;
    bool isExact = false;
    /// For `mcp`.
    bool isOnce = false;
};

Exit play(const ServeOptions& options);
Exit serve(const ServeOptions& options);
Exit serveMcp(const ServeOptions& options);

struct TasksOptions {
    std::string scene;
    std::size_t count = 100;
    std::uint64_t seed = 0;
    std::optional<Range> length;
    double impossible = 0;
    std::string tier = "default";
};
Exit generateTasks(const TasksOptions& options);

struct EvalOptions {
    std::string tasks;
    std::string scene;
    std::string agent;
    std::string out;
    bool retriesErrors = false;
    std::optional<std::size_t> repeats;
    Shard shard;
    std::size_t jobs = 1;
    std::optional<double> timeout;
    Format format = Format::text;
};
Exit evaluateAgent(const EvalOptions& options);

struct SolveOptions {
    SceneOptions scene;
    std::string goal;
    std::optional<std::size_t> maxStates;
    std::optional<double> timeout;
    Format format = Format::text;
};
Exit solveScene(const SolveOptions& options);

struct AuditCommandOptions {
    SceneOptions scene;
    std::set<FindingKind> only;
    std::optional<std::size_t> depth;
    std::optional<double> timeout;
    Format format = Format::text;
    std::string junit;
    // For `report`.
    std::string output;
    std::string since;
    // For `report --results`, where the scene's path names a task file.
    std::string results;
    std::string base;
};
Exit auditScene(const AuditCommandOptions& options);
Exit writeReport(const AuditCommandOptions& options);
Exit writePageOfGames(const AuditCommandOptions& options);

struct BalanceOptions {
    SceneOptions scene;
    /// The name of one table, or empty for all.
    std::string only;
    /// An empty format means CSV.
    std::optional<Format> format = Format::text;
};
Exit printBalance(const BalanceOptions& options);

struct FuzzOptions {
    SceneOptions scene;
    std::uint64_t seed = 1;
    std::size_t steps = 10'000;
    Words invariants;
};
Exit fuzzScene(const FuzzOptions& options);

struct VerifyOptions {
    SceneOptions scene;
    std::string game;
    std::string script;
    VerifyRequest request;
    bool usesTcp = false;
    std::optional<double> timeout;
    Format format = Format::text;
    std::string junit;
};
Exit verifyGame(const VerifyOptions& options);

struct RoomOptions {
    SceneOptions scene;
    std::string socket;
    std::string saves;
};
/// False in the programs for Windows and npm, where `hostRoom` and `joinRoom` only say so.
bool supportsRooms();
Exit hostRoom(const RoomOptions& options);
Exit joinRoom(const std::string& socket, const std::string& name);

struct ImportOptions {
    Words paths;
    std::string output;
    std::string encoding;
};
Exit importScene(const ImportOptions& options);

struct InitOptions {
    std::string folder = ".";
    /// The language of the adapter to write. Without it, `init` writes a starter project.
    std::optional<std::string> adapter;
};
Exit initProject(const InitOptions& options);

Exit printSchema();
/// The verbs and codes, as docs/verbs.md has them.
std::string verbReference();

}  // namespace satchel::core::cli
