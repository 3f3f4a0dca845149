#include "scenario/script_run.hpp"

#include <fcntl.h>
#include <unistd.h>
#include <algorithm>

#include "base/files.hpp"
#include "io/lines.hpp"
#include "io/output.hpp"
#include "language/parser.hpp"
#include "serialization/json.hpp"
#include "session/opening.hpp"

namespace satchel::core::cli {
namespace {

bool expectsRefusal(const Step& step) {
    const auto hasIt = [](const std::vector<Clause>& clauses) {
        return std::any_of(clauses.begin(), clauses.end(), [](const Clause& clause) {
            return clause.kind == (clause.isNegated ? Clause::Kind::ok : Clause::Kind::refused);
        });
    };
    return std::any_of(step.condition->alternatives.begin(), step.condition->alternatives.end(), hasIt);
}

}  // namespace

bool isDocumentPath(const std::filesystem::path& path) {
    const std::string extension = foldCase(path.extension().string());
    return extension == ".json" || extension == ".yaml" || extension == ".yml";
}

void ScriptRun::report(const Origin& origin, std::string_view message, Exit exit) {
    const std::string place =
        origin.argument > 0 ? formatted("-e step {}", origin.argument) : documents_.locate(origin.position);
    options_.report(formatted("{}: error: {}", place, message));
    exit_ = std::max(exit_, exit);
}

void ScriptRun::reportUnexpectedRefusal() {
    if (const auto refusal = std::exchange(unexpectedRefusal_, {})) {
        report(refusal->first, "no `expect refused` follows this refusal: " + refusal->second,
               Exit::checkFailed);
    }
}

void ScriptRun::judge(const Origin& origin) {
    const Outcome& outcome = session_.outcome();
    if (outcome.status == Status::error) {
        report(origin, formatted("{} [{}]", outcome.message, outcome.reason()), Exit::badInput);
        return;
    }
    if (outcome.code == Code::expectFailed) {
        report(origin, outcome.message, Exit::checkFailed);
    }
    if (!options_.isStrict) {
        return;
    }
    if (const Step& inner = step_.innermost();
        inner.verb->traits.isAssertion && outcome.code != Code::aborted) {
        unexpectedRefusal_ = expectsRefusal(inner) ? std::nullopt : unexpectedRefusal_;
    } else if (outcome.code != Code::aborted) {
        // The steps that a refusal aborts count as one with it.
        reportUnexpectedRefusal();
        if (!outcome.isDone()) {
            unexpectedRefusal_ = {origin, formatted("{} [{}]", outcome.message, outcome.reason())};
        }
    }
}

void ScriptRun::runParsed(std::string_view text, const Origin& origin) {
    if (step_.verb == nullptr) {
        return;
    }
    transactionOrigin_ = session_.timeline().isInTransaction() ? transactionOrigin_ : origin;
    session_.run(step_);
    transcript_.addStep(session_, text);
    judge(origin);
}

void ScriptRun::reject(const StepError& error, std::string_view text, const Origin& origin) {
    constexpr std::size_t longestEchoed = 1000;
    text = trim(text);
    const bool isPrintable = text.size() <= longestEchoed && isUtf8(text) && !hasControlCharacter(text);
    session_.reject(error);
    transcript_.addStep(session_, isPrintable ? std::string(text) : cite(text));
    judge(origin);
}

void ScriptRun::runLine(std::string_view line, const Origin& origin) {
    std::string_view text;
    try {
        text = parseStep(session_.language(), line, step_);
    } catch (const StepError& error) {
        reject(error, line, origin);
        return;
    }
    runParsed(text, origin);
}

void ScriptRun::runScript(const Value& script) {
    const Value steps = stepsOfScript(script);
    for (auto step = steps.elements().begin(); step != steps.elements().end() && exit_ != Exit::badInput;
         ++step) {
        const Origin origin{step->position()};
        if (step->isText()) {
            runLine(std::string_view(step->text()).substr(0, step->text().find_last_not_of('\n') + 1),
                    origin);
        } else {
            try {
                step_ = readStep(session_.language(), *step);
                runParsed(spell(step_), origin);
            } catch (const StepError& error) {
                reject(error, toJson(*step), origin);
            }
        }
        if (options_.onPause) {
            options_.onPause(false);
        }
    }
}

void ScriptRun::runFile(const std::string& path) {
    if (exit_ == Exit::badInput) {
        return;
    }
    if (isDocumentPath(path)) {
        const Value script = documents_.read(path);
        if (script.isMap() || (script.isText() && !script.isBlock())) {
            documents_.rethrow(
                {script.position(),
                 "a script in YAML or JSON is a list of steps; name a script of plain lines NAME.txt"});
        }
        runScript(script);
        return;
    }
    const bool isPiped = path == "-";
    const Descriptor file = isPiped ? Descriptor() : openFile(path, O_RDONLY);
    const std::string name = isPiped ? "standard input" : path;
    LineReader lines(isPiped ? STDIN_FILENO : file.number(), name, [&] { options_.onPause(true); });
    Origin origin{{documents_.registerFile(name), 0, 1}};
    for (std::optional<std::string_view> line; exit_ != Exit::badInput && (line = lines.next());) {
        ++origin.position.line;
        runLine(*line, origin);
        options_.onPause(false);
    }
}

void ScriptRun::runArguments(const Words& steps) {
    for (std::size_t index = 0; index < steps.size() && exit_ != Exit::badInput; ++index) {
        runLine(steps[index], {{}, index + 1});
    }
}

Exit ScriptRun::finish() {
    if (exit_ != Exit::badInput) {
        reportUnexpectedRefusal();
    }
    if (exit_ != Exit::badInput && session_.timeline().isInTransaction()) {
        session_.reject({Code::notAllowed, ""});
        report(transactionOrigin_, unendedTransaction, Exit::badInput);
    }
    transcript_.finish(session_);
    return exit_;
}

Exit runOwnScript(Session& session, Documents& documents) {
    std::string unused;
    Transcript silent({.parts = {}}, unused);
    ScriptRun run(session, documents, silent, {.report = [](const std::string& line) { complain(line); }});
    run.runScript(session.settings().script);
    return run.finish();
}

}  // namespace satchel::core::cli
