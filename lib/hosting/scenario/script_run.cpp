#include "scenario/script_run.hpp"

#include <algorithm>

#include "language/parser.hpp"
#include "serialization/json.hpp"
#include "session/opening.hpp"

namespace satchel::core {
namespace {

bool expectsRefusal(const Condition& condition, bool isNegated = false) {
    const auto doesSo = [&](const Clause& clause) {
        const bool isDenied = clause.isNegated != isNegated;
        return clause.kind == Clause::Kind::group
                   ? expectsRefusal(*clause.inner, isDenied)
                   : clause.kind == (isDenied ? Clause::Kind::ok : Clause::Kind::refused);
    };
    return std::ranges::any_of(condition.alternatives, [&](const std::vector<Clause>& clauses) {
        return std::ranges::any_of(clauses, doesSo);
    });
}

}  // namespace

void ScriptRun::report(const Origin& origin, std::string_view message, Verdict verdict) {
    const std::string place =
        origin.argument > 0 ? formatted("-e step {}", origin.argument) : documents_.locate(origin.position);
    options_.report(formatted("{}: error: {}", place, message));
    verdict_ = std::max(verdict_, verdict);
}

void ScriptRun::reportUnexpectedRefusal() {
    if (const auto refusal = std::exchange(unexpectedRefusal_, {})) {
        report(refusal->first, "no `expect refused` follows this refusal: " + refusal->second,
               Verdict::checkFailed);
    }
}

void ScriptRun::judge(const Step& step, const Origin& origin) {
    const Outcome& outcome = session_.outcome();
    if (outcome.status == Status::error) {
        report(origin, formatted("{} [{}]", outcome.message, outcome.reason()), Verdict::badInput);
        return;
    }
    if (outcome.code == Code::expectFailed) {
        report(origin, outcome.message, Verdict::checkFailed);
    }
    if (!options_.isStrict) {
        return;
    }
    if (const Step& inner = step.innermost();
        inner.verb->traits.isAssertion && outcome.code != Code::aborted) {
        unexpectedRefusal_ = expectsRefusal(*inner.condition) ? std::nullopt : unexpectedRefusal_;
    } else if (outcome.code != Code::aborted) {
        // A refusal and the steps that it aborts count as one refusal.
        reportUnexpectedRefusal();
        if (!outcome.isDone()) {
            unexpectedRefusal_ = {origin, formatted("{} [{}]", outcome.message, outcome.reason())};
        }
    }
}

void ScriptRun::runParsed(const Step& step, std::string_view text, const Origin& origin) {
    if (step.verb == nullptr) {
        return;
    }
    transactionOrigin_ = session_.timeline().isInTransaction() ? transactionOrigin_ : origin;
    session_.run(step);
    transcript_.addStep(session_, text);
    judge(step, origin);
}

void ScriptRun::reject(const StepError& error, std::string_view text, const Origin& origin) {
    constexpr std::size_t longestEchoed = 1000;
    text = trim(text);
    const bool isPrintable = text.size() <= longestEchoed && isUtf8(text) && !hasControlCharacter(text);
    session_.reject(error);
    transcript_.addStep(session_, isPrintable ? std::string(text) : cite(text));
    judge({}, origin);
}

void ScriptRun::runLine(std::string_view line, const Origin& origin) {
    std::string_view text;
    try {
        text = parseStep(session_.language(), line, parsed_);
    } catch (const StepError& error) {
        reject(error, line, origin);
        return;
    }
    runParsed(parsed_, text, origin);
}

void ScriptRun::runScript(const Value& script) {
    const Value steps = stepsOfScript(script);
    for (auto step = steps.elements().begin(); step != steps.elements().end() && !hasStopped(); ++step) {
        const Origin origin{step->position()};
        if (step->isText()) {
            runLine(step->text(), origin);
        } else {
            try {
                const Step parsed = readStep(session_.language(), *step);
                runParsed(parsed, echo(parsed), origin);
            } catch (const StepError& error) {
                reject(error, toJson(*step), origin);
            }
        }
        if (options_.afterEachStep) {
            options_.afterEachStep();
        }
    }
}

void ScriptRun::runArguments(const Words& steps) {
    for (std::size_t index = 0; index < steps.size() && !hasStopped(); ++index) {
        runLine(steps[index], Origin{{}, index + 1});
    }
}

Verdict ScriptRun::finish() {
    if (!hasStopped()) {
        reportUnexpectedRefusal();
    }
    if (!hasStopped() && session_.timeline().isInTransaction()) {
        session_.reject({Code::notAllowed, ""});
        report(transactionOrigin_, unendedTransaction, Verdict::badInput);
    }
    transcript_.finish(session_);
    return verdict_;
}

}  // namespace satchel::core
