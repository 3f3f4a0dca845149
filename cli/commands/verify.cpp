#include "base/system.hpp"
#include "commands/commands.hpp"
#include "golden/junit.hpp"
#include "io/output.hpp"
#include "io/script_files.hpp"
#include "io/terminal.hpp"
#include "language/parser.hpp"
#include "process/line_process.hpp"

namespace satchel::core::cli {
namespace {

/// Runs the game's adapter as a shell command.
class GameProcess final : public GameLink {
public:
    explicit GameProcess(const VerifyOptions& options) : options_(options) {}

    std::string_view ask(std::string_view request, Seconds timeout) override {
        const bool isStarting = !process_;
        if (isStarting) {
            process_.emplace(
                options_.game,
                LineProcess::Terms{"the game", options_.usesTcp ? Wiring::tcpWithLog : Wiring::pipesWithLog,
                                   limits::requestBytes, "SCRIPT ERROR"});
        }
        try {
            reply_ = process_->ask(request, timeout);
        } catch (const ProcessFailure& failure) {
            throw GameDown(failure.what(), failure.hasTimedOut);
        }
        if (process_->hasAnotherAnswer()) {
            throw AdapterError(
                formatted("the game must print one line that starts with {{ for each request, and has "
                          "printed another after {}",
                          cite(reply_)));
        }
        // GDScript has no exceptions. Godot logs the error and goes on, so an adapter cannot report it. What
        // Godot logs while it starts up may come from any script, and is not held against the inventory.
        if (process_->takeLoggedError() && !isStarting) {
            reply_ = R"({"error": "a script failed"})";
        }
        return reply_;
    }

    void stop() override { process_.reset(); }
    Words lastLogLines() override { return process_ ? process_->lastLogLines() : Words(); }

    void dismiss() {
        if (process_) {
            process_->dismiss();
        }
    }

private:
    const VerifyOptions& options_;
    std::optional<LineProcess> process_;
    std::string reply_;
};

GameScript readGameScript(const std::string& path, Environment& environment, const GameLayout& layout) {
    const Language& language = environment.session().language();
    GameScript script;
    const auto addStep = [&](SourcePosition position, const auto& parse) {
        try {
            if (const Step step = parse(); step.verb != nullptr) {
                script.push_back(gameStepOf(layout, step));
            }
        } catch (const StepError& error) {
            environment.documents().rethrow({position, error.what()});
        }
    };
    if (isDocumentPath(path)) {
        const Value steps = stepsOfScript(readScriptDocument(path, environment.documents()));
        for (const Value& step : steps.elements()) {
            addStep(step.position(), [&] { return readStep(language, step); });
        }
    } else {
        forEachScriptLine(path, environment.documents(), [&](std::string_view line, SourcePosition position) {
            addStep(position, [&] { return parseStep(language, line); });
            return true;
        });
    }
    return script;
}

void requireSomethingToPlay(const GameLayout& layout) {
    std::int64_t slots = 0;
    for (const GameContainer& container : layout.containers) {
        slots += container.slots;
    }
    if (slots == 0) {
        throw UsageError(
            "the scene has no container; give its player an inventory, as in `hero: {character: {}}`");
    }
    if (slots > limits::verifiedSlots) {
        throw UsageError(
            formatted("the scene's containers have {} slots, and verify takes at most {}; use a scene with "
                      "fewer holders",
                      slots, limits::verifiedSlots));
    }
    if (std::ranges::all_of(layout.world.catalog().items, &ItemDef::retired)) {
        throw UsageError("the scene has no items to play with");
    }
}

Printable textOf(const GameLayout& layout, const Verification& verification) {
    Printable text;
    for (const VerifyFinding& finding : verification.findings) {
        std::string lines;
        appendIndented(lines, explain(layout, finding), "  ");
        text += paint(finding.title(), Colour::bold) + "\n" + lines;
    }
    return text + summarize(verification);
}

/// A test case for each finding, one for each other verb, and one for a failed run.
std::vector<TestResult> casesOf(const GameLayout& layout, const Verification& verification) {
    std::vector<TestResult> cases;
    cases.reserve(verification.findings.size());
    for (const VerifyFinding& finding : verification.findings) {
        cases.push_back({finding.title(), finding.example.breach.message, explain(layout, finding)});
    }
    if (!verification.failure.empty()) {
        cases.push_back({"adapter", verification.failure});
        return cases;
    }
    for (const auto& [verb, count] : verification.played) {
        if (std::ranges::find(verification.findings, verb, &VerifyFinding::verb) ==
            verification.findings.end()) {
            cases.push_back(
                {.name = std::string(nameOf(verb)), .isSkipped = verification.untested.contains(verb)});
        }
    }
    return cases;
}

}  // namespace

Exit verifyGame(const VerifyOptions& options) {
    Environment environment = openEnvironment(options.scene);
    if (!runOwnScriptForAPlayer(environment)) {
        return Exit::badInput;
    }
    const GameLayout layout(environment.session());
    requireSomethingToPlay(layout);
    Progress progress;
    VerifyRequest request = options.request;
    request.timeout = options.timeout ? GameLink::Seconds(*options.timeout) : request.timeout;
    if (!options.script.empty()) {
        request.script = readGameScript(options.script, environment, layout);
    }
    for (const std::string& pattern : request.accepted) {
        if (!isPatternForAFinding(pattern)) {
            throw UsageError(formatted(
                R"(--accept takes a kind and a verb as a finding's first line has them, such as "duplicated move" or "differs *"; no finding is called {})",
                cite(pattern)));
        }
    }
    requireWritableOutput(environment.documents(), options.junit, "--junit");
    request.onStep = [&](std::size_t steps) {
        progress.showBar(steps, request.script ? request.script->size() : request.steps);
    };
    request.onShrinking = [&](const std::string& title, std::size_t length) {
        progress.show(formatted("found {}; shrinking its script of {} steps", title, length));
    };

    GameProcess game(options);
    const Verification verification = verify(environment.session(), layout, game, request);
    progress.clear();
    if (verification.failure.empty() || !verification.findings.empty()) {
        print(options.format == Format::text ? textOf(layout, verification)
                                             : formatData(verification.toValue(layout), options.format));
    }
    if (!options.junit.empty()) {
        replaceFile(options.junit, junitReport(casesOf(layout, verification)));
    }
    if (!verification.failure.empty()) {
        throw UsageError(verification.failure);
    }
    game.dismiss();
    return verification.findings.empty() ? Exit::fine : Exit::checkFailed;
}

}  // namespace satchel::core::cli
