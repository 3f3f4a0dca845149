#pragma once

#include <functional>

#include "scenario/transcript.hpp"

namespace satchel::core::cli {

inline constexpr const char* unendedTransaction =
    "the script ends inside this transaction; commit it or roll it back";

/// Whether its extension is that of YAML or JSON, in any letter case.
bool isDocumentPath(const std::filesystem::path& path);

/// Runs a scenario's steps, from wherever they come, and judges how it went. After an error it runs no more.
class ScriptRun {
public:
    struct Options {
        /// Whether a refusal that no `expect refused` follows fails the run.
        bool isStrict = false;
        /// Gets a line for each error and failed check, with its place.
        std::function<void(const std::string&)> report;
        /// Called between steps, and before waiting for input.
        std::function<void(bool isAboutToWait)> onPause = {};
    };

    ScriptRun(Session& session, Documents& documents, Transcript& transcript, Options options)
        : session_(session), documents_(documents), transcript_(transcript), options_(std::move(options)) {}

    /// Text, or a list of steps.
    void runScript(const Value& script);
    /// `-` is standard input. Throws FileError.
    void runFile(const std::string& path);
    void runArguments(const Words& steps);

    Exit finish();

private:
    /// Where a step is written.
    struct Origin {
        SourcePosition position;
        /// For a step that is in no file.
        std::size_t argument = 0;
    };

    void runLine(std::string_view line, const Origin& origin);
    void runParsed(std::string_view text, const Origin& origin);
    void reject(const StepError& error, std::string_view text, const Origin& origin);
    void judge(const Origin& origin);
    void reportUnexpectedRefusal();
    void report(const Origin& origin, std::string_view message, Exit exit);

    Session& session_;
    Documents& documents_;
    Transcript& transcript_;
    Options options_;
    Step step_;
    Exit exit_ = Exit::fine;
    Origin transactionOrigin_;
    std::optional<std::pair<Origin, std::string>> unexpectedRefusal_;
};

/// Runs the scene's own script without printing it, for commands that start where it ends.
Exit runOwnScript(Session& session, Documents& documents);

}  // namespace satchel::core::cli
