#include "fuzzer/fuzzer.hpp"

#include "fuzzer/invariants.hpp"
#include "fuzzer/random_steps.hpp"
#include "language/parser.hpp"

namespace satchel::core {
namespace {

struct InvariantViolation {
    std::string what;
    /// The user's invariant that failed, or null if one of the engine's own invariants failed.
    const Condition* invariant = nullptr;
};

std::optional<InvariantViolation> checkInvariants(Session& session, const FuzzRequest& request) {
    for (const Condition& invariant : request.invariants) {
        if (!session.isReached(invariant, session.player())) {
            return InvariantViolation{"the invariant broke: " + invariant.text, &invariant};
        }
    }
    return std::nullopt;
}

std::optional<InvariantViolation> playAndCheck(Session& session, const std::string& step,
                                               const FuzzRequest& request, bool checksSnapshot) {
    std::optional<std::string> fault = runAndCheck(session, step, Role::player);
    if (!fault && checksSnapshot) {
        fault = findSnapshotFault(session);
    }
    return fault ? InvariantViolation{"the engine broke its own rule: " + *fault}
                 : checkInvariants(session, request);
}

/// Returns whether some step reproduces the violation, and if so cuts the script after that step.
bool stillBreaks(const Session& start, const FuzzRequest& request, const InvariantViolation& breach,
                 Words& script) {
    Session session = start;
    Words kept;
    for (const std::string& step : script) {
        const std::optional<InvariantViolation> found =
            playAndCheck(session, step, request, breach.invariant == nullptr);
        if (found || session.outcome().isDone()) {
            kept.push_back(step);
        }
        if (found) {
            script = found->invariant == breach.invariant ? kept : script;
            return found->invariant == breach.invariant;
        }
    }
    return false;
}

/// Shrinks the script by removing runs of steps, longest first, as in delta debugging. It also tries pairs,
/// because two steps that undo each other may be removable only together.
Words shrink(const Session& start, const FuzzRequest& request, const InvariantViolation& breach,
             Words script) {
    const auto tryWithout = [&](std::size_t first, std::size_t length, std::optional<std::size_t> another) {
        Words shorter = script;
        if (another) {
            shorter.erase(shorter.begin() + static_cast<std::ptrdiff_t>(*another));
        }
        shorter.erase(shorter.begin() + static_cast<std::ptrdiff_t>(first),
                      shorter.begin() + static_cast<std::ptrdiff_t>(first + length));
        const bool isEnough = stillBreaks(start, request, breach, shorter);
        script = isEnough ? shorter : script;
        return isEnough;
    };
    constexpr std::size_t shortEnoughForPairs = 40;
    for (std::size_t before = 0; std::exchange(before, script.size()) != script.size();) {
        for (std::size_t length = script.size() / 2; length > 0;
             length = length > 8 ? length / 2 : length - 1) {
            for (std::size_t first = 0; first + length <= script.size();) {
                first += tryWithout(first, length, {}) ? 0 : (length > 8 ? length : 1);
            }
        }
        for (std::size_t second = 1; second < script.size() && script.size() <= shortEnoughForPairs;
             ++second) {
            for (std::size_t first = 0; first < second && second < script.size(); ++first) {
                tryWithout(first, 1, second);
            }
        }
    }
    return script;
}

FuzzFailure report(const Session& start, const InvariantViolation& breach, Words script) {
    for (std::string& step : script) {
        try {
            step = spell(parseStep(start.language(), step));
        } catch (const StepError&) {
            step.insert(0, "try ");
        }
    }
    if (breach.invariant != nullptr) {
        script.push_back("expect " + breach.invariant->text);
    }
    return {breach.what, std::move(script)};
}

}  // namespace

std::optional<FuzzFailure> fuzz(const Session& start, const FuzzRequest& request) {
    // Short episodes try many openings; long ones get far.
    constexpr auto episodeLengths = std::to_array<std::size_t>({20, 50, 200, 1000});
    // A snapshot holds the whole catalog, so snapshots are checked less often when the catalog is large.
    const std::size_t stepsBetweenSnapshots = 16 + start.world().catalog().items.size();
    RandomSteps random(request.seed, Role::player);
    for (std::size_t played = 0; played < request.steps;) {
        Session session = start;
        Words script;
        std::optional<InvariantViolation> breach = checkInvariants(session, request);
        const std::size_t end =
            std::min(request.steps, played + episodeLengths.at(random.below(episodeLengths.size())));
        while (!breach && played < end) {
            script.push_back(random.next(session));
            breach = playAndCheck(session, script.back(), request, ++played % stepsBetweenSnapshots == 0);
            if (!breach && !session.outcome().isDone()) {
                script.pop_back();
            }
        }
        if (breach) {
            return report(start, *breach, shrink(start, request, *breach, std::move(script)));
        }
        if (request.onProgress) {
            request.onProgress(played);
        }
    }
    return std::nullopt;
}

}  // namespace satchel::core
