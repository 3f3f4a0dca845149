#include "loose/loose_reading.hpp"

#include <map>

#include "language/parser.hpp"
#include "loose/patterns.hpp"
#include "loose/unwrapping.hpp"
#include "loose/wording_reader.hpp"
#include "model/undoing.hpp"

namespace satchel::core {
namespace {

/// The step in Satchel's spelling, if it is understood as it stands, though it may be refused.
std::optional<std::string> understood(Session& session, const Frame& frame, std::string_view text) {
    const Undoing undoing(session.world());
    try {
        const Step step = parseStep(session.language(), text);
        if (step.verb == nullptr) {
            return std::nullopt;
        }
        StepLog log;
        Outcome outcome;
        // A verb that steers the session cannot be tried and taken back.
        if (step.innermost().verb->audience != Audience::flow) {
            Runner(session, session.world(), log, false).runWhole(step, outcome, frame);
        }
        return callsForLooseReading(outcome.code) ? std::nullopt : std::optional(spell(step));
    } catch (const StepError& error) {
        return callsForLooseReading(error.code()) ? std::nullopt : std::optional(std::string(text));
    }
}

/// What the scene's phrases make of the text. Of those that match, only the ones with the most words of their
/// own count.
Words expansionsOf(const Settings& settings, std::string_view text) {
    constexpr std::size_t mostWays = 64;
    const std::vector<std::string_view> written = splitAtBlanks(text);
    Words folded;
    std::ranges::transform(written, std::back_inserter(folded), foldCase);
    std::map<std::size_t, Words> byWordsInHoles;
    for (const auto& phrase : settings.phrases) {
        Pattern::ofPhrase(phrase.first).forEachMatch(folded, [&](std::span<const Pattern::Filling> fillings) {
            std::size_t inHoles = 0;
            for (const Pattern::Filling& filling : fillings) {
                inHoles += filling.count;
            }
            Words& ways = byWordsInHoles[inHoles];
            Words step;
            if (ways.size() <= mostWays) {
                for (const std::string_view word : splitAtBlanks(phrase.second)) {
                    const auto filling = std::ranges::find(fillings, word, &Pattern::Filling::hole);
                    const auto words = filling == fillings.end()
                                           ? std::span(&word, 1)
                                           : std::span(written).subspan(filling->first, filling->count);
                    step.insert(step.end(), words.begin(), words.end());
                }
            }
            if (!step.empty()) {
                ways.push_back(joinWith(step, " "));
            }
        });
    }
    return byWordsInHoles.empty() || byWordsInHoles.begin()->second.size() > mostWays
               ? Words()
               : byWordsInHoles.begin()->second;
}

Readings readExpansions(Session& session, const Frame& frame, const Words& expansions) {
    Readings strict;
    Readings loose;
    const auto add = [](Readings& readings, const std::string& step) {
        if (!contains(readings.steps, step)) {
            readings.steps.push_back(step);
        }
    };
    for (const std::string& expansion : expansions) {
        if (const std::optional<std::string> step = understood(session, frame, expansion)) {
            add(strict, *step);
            continue;
        }
        for (const std::string& step : readByWordings(session, frame.actor, expansion, "").steps) {
            add(loose, step);
        }
    }
    return strict.steps.empty() ? loose : strict;
}

Readings readCommand(Session& session, const Frame& frame, std::string_view command, Looseness looseness,
                     std::string_view previousStep) {
    const Words expansions = expansionsOf(session.settings(), command);
    Readings readings = readExpansions(session, frame, expansions);
    if (!readings.steps.empty()) {
        return readings;
    }
    constexpr std::string_view asking = "can ";
    const bool isAsked = equalsIgnoringCase(command.substr(0, asking.size()), asking);
    if (looseness == Looseness::loose) {
        readings =
            readByWordings(session, frame.actor, command.substr(isAsked ? asking.size() : 0), previousStep);
    }
    for (std::string& step : readings.steps) {
        step.insert(0, isAsked ? asking : "");
    }
    // The scene has said what these words mean, and that step will say why it fails.
    return readings.steps.empty() && !expansions.empty() ? Readings{{expansions.front()}} : readings;
}

}  // namespace

bool callsForLooseReading(Code code) {
    // With any other code, the step was understood.
    constexpr auto codes =
        std::to_array({Code::syntax, Code::unknownVerb, Code::unknownItem, Code::unknownEntity,
                       Code::unknownContainer, Code::unknownRecipe, Code::badCount, Code::badArgument,
                       Code::notFound, Code::notHere, Code::noExit, Code::noSuchSlot});
    return contains(codes, code);
}

Readings readLoosely(Session& session, Frame frame, std::string_view text, Looseness looseness,
                     std::string_view previousStep) {
    if (looseness == Looseness::exact || text.size() > limits::stepBytes || !isUtf8(text)) {
        return {};
    }
    const std::string_view command = looseness == Looseness::loose ? unwrapped(text) : trim(text);
    if (command.empty() || splitAtBlanks(command).size() > limits::looseWords) {
        return {};
    }
    if (const auto step = command != trim(text) ? understood(session, frame, command) : std::nullopt) {
        return {{*step}};
    }
    Readings readings =
        readCommand(session, frame, command.substr(0, command.find(" #")), looseness, previousStep);
    if (readings.steps.empty() && command != trim(text) && !command.starts_with('#')) {
        readings.command = command;
    }
    return readings;
}

}  // namespace satchel::core
