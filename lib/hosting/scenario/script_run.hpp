#pragma once

#include <functional>

#include "language/step.hpp"
#include "scenario/transcript.hpp"
#include "scenario/verdict.hpp"

namespace satchel::core {

inline constexpr const char* unendedTransaction =
    "the script ends inside this transaction; commit it or roll it back";

/// Runs a scenario's steps, from a script, a file or arguments, and gives a verdict. It stops at the first
/// error.
class ScriptRun {
public:
    struct Options {
        /// Whether a refusal that no `expect refused` follows fails the run.
        bool isStrict = false;
        /// Receives a line for each error and failed check, with its position.
        std::function<void(const std::string&)> report;
        std::function<void()> afterEachStep = {};
    };

    ScriptRun(Session& session, Documents& documents, Transcript& transcript, Options options)
        : session_(session), documents_(documents), transcript_(transcript), options_(std::move(options)) {}

    /// `script` is text, or a list of steps.
    void runScript(const Value& script);
    /// Runs one line of a file.
    void runLine(std::string_view line, SourcePosition position) { runLine(line, Origin{position}); }
    bool hasStopped() const { return verdict_ == Verdict::badInput; }
    void runArguments(const Words& steps);

    Verdict finish();

private:
    /// Where a step is written.
    struct Origin {
        SourcePosition position;
        /// The number, from 1, of the command-line argument that has the step, or 0 if the step is in a file.
        std::size_t argument = 0;
    };

    void runLine(std::string_view line, const Origin& origin);
    void runParsed(const Step& step, std::string_view text, const Origin& origin);
    void reject(const StepError& error, std::string_view text, const Origin& origin);
    void judge(const Step& step, const Origin& origin);
    void reportUnexpectedRefusal();
    void report(const Origin& origin, std::string_view message, Verdict verdict);

    Session& session_;
    Documents& documents_;
    Transcript& transcript_;
    Options options_;
    /// Each line is parsed into this step, to reuse its storage.
    Step parsed_;
    Verdict verdict_ = Verdict::fine;
    Origin transactionOrigin_;
    std::optional<std::pair<Origin, std::string>> unexpectedRefusal_;
};

}  // namespace satchel::core
