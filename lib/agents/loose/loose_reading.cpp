#include "loose/loose_reading.hpp"

#include <map>

#include "language/parser.hpp"
#include "language/wordings.hpp"
#include "loose/patterns.hpp"
#include "loose/replies.hpp"
#include "loose/unwrapping.hpp"
#include "loose/wording_reader.hpp"
#include "model/undoing.hpp"

namespace satchel::core {
namespace {

/// Tries the step, undoes it, and returns its code. A verb that controls the session cannot be undone, so it
/// is not tried and counts as done.
Code codeOfTrial(Session& session, const Frame& frame, const Step& step) {
    const Undoing undoing(session.world());
    StepLog log;
    Outcome outcome;
    try {
        if (step.innermost().verb->audience != Audience::flow) {
            Runner(session, session.world(), log, false).runWhole(step, outcome, frame);
        }
    } catch (const StepError& error) {
        return error.code();
    }
    return outcome.namesUnknownItem ? Code::notFound : outcome.code;
}

/// Returns the step in Satchel's spelling if the text is understood as written, even if the step would be
/// refused.
std::optional<std::string> understood(Session& session, const Frame& frame, std::string_view text) {
    try {
        const Step step = parseStep(session.language(), text);
        return step.verb == nullptr || callsForLooseReading(codeOfTrial(session, frame, step))
                   ? std::nullopt
                   : std::optional(spell(step));
    } catch (const StepError& error) {
        return callsForLooseReading(error.code()) ? std::nullopt : std::optional(std::string(text));
    }
}

/// Expands the text by the scene's `phrases`. Of the phrases that match, only those with the most literal
/// words count.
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
    // The scene has defined what these words mean, so its step is returned and will report why it fails.
    return readings.steps.empty() && !expansions.empty() ? Readings{{expansions.front()}} : readings;
}

/// Returns the choices that contain every word of an answer such as `red` or `the blue one`.
Words choicesMeantBy(std::string_view answer, const Words& choices) {
    Words said = looseWordsOf(answer);
    std::erase_if(said,
                  [](const std::string& word) { return word == "the" || word == "one" || word == "ones"; });
    Words meant;
    std::ranges::copy_if(choices, std::back_inserter(meant), [&](const std::string& choice) {
        const Words words = looseWordsOf(choice);
        return !said.empty() &&
               std::ranges::all_of(said, [&](const std::string& word) { return contains(words, word); });
    });
    return meant;
}

/// Reads one line that has been unwrapped. `mayWork` is false if the line has already failed as written.
Readings readLine(Session& session, const Frame& frame, std::string_view command, bool mayWork,
                  Looseness looseness, const Conversation& conversation) {
    if (command.empty() || command.starts_with('#') || !isUtf8(command) || contains(command, '\n') ||
        splitAtBlanks(command).size() > limits::looseWords) {
        return {};
    }
    if (const auto step = mayWork ? understood(session, frame, command) : std::nullopt) {
        return {{*step}};
    }
    Readings readings = readCommand(session, frame, command.substr(0, command.find(" #")), looseness,
                                    conversation.previousStep);
    if (readings.isEmpty() && looseness == Looseness::loose) {
        readings.steps = choicesMeantBy(command, conversation.choices);
    }
    if (mayWork && readings.steps.size() != 1) {
        readings.command = command;
    }
    return readings;
}

Readings readCandidate(Session& session, const Frame& frame, const Candidate& candidate,
                       const Conversation& conversation) {
    const auto read = [&](std::string_view command) {
        return readLine(session, frame, command, true, Looseness::loose, conversation);
    };
    const std::string_view line = unwrapped(candidate.text);
    Readings whole = read(line);
    // A name may have a full stop in it, so the whole line is tried first.
    if (!whole.steps.empty() || candidate.source != Candidate::Source::label || beforeRemark(line) == line) {
        return whole;
    }
    return read(unwrapped(beforeRemark(line)));
}

/// Whether a candidate is a command, though perhaps a faulty one, and not prose such as `Action: STEP`.
bool isCommand(const Language& language, const Candidate& candidate, const Readings& readings) {
    const Words words = looseWordsOf(readings.steps.empty() ? readings.command : readings.steps.front());
    if (words.empty()) {
        return false;
    }
    const Verb* verb = language.find(words.front());
    if (candidate.source == Candidate::Source::label) {
        return !readings.isEmpty() || verb != nullptr || !verbMeantBy(words.front()).empty();
    }
    // A thought may start with "Try" or "Say", and so look like an author's step.
    return !readings.steps.empty() && (verb == nullptr || verb->isForPlayers());
}

/// Whether the whole text is a step, in which what looks like a label is part of a name or of a comment.
bool isMeantAsWritten(Session& session, const Frame& frame, std::string_view text, bool hasCommand) {
    try {
        const Step step = parseStep(session.language(), text);
        if (frame.role == Role::author) {
            return step.verb == nullptr || !callsForLooseReading(codeOfTrial(session, frame, step));
        }
        if (step.verb == nullptr || !step.verb->isForPlayers()) {
            return false;
        }
        const Code code = codeOfTrial(session, frame, step);
        // A question may succeed whatever words follow its verb, so its success proves nothing.
        return hasCommand ? code == Code::none && step.verb->audience == Audience::player
                          : code != Code::notForSale && !callsForLooseReading(code);
    } catch (const StepError&) {
        return false;
    }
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
                     const Conversation& conversation) {
    if (looseness == Looseness::exact || text.size() > limits::stepBytes) {
        return {};
    }
    const std::string_view command = looseness == Looseness::loose ? unwrapped(text) : trim(text);
    return readLine(session, frame, command, command != trim(text), looseness, conversation);
}

std::optional<Readings> readReply(Session& session, Frame frame, std::string_view text,
                                  const Conversation& conversation) {
    constexpr std::size_t mostCandidates = 64;
    const auto candidates = text.size() > limits::stepBytes ? std::nullopt : candidatesIn(text);
    if (!candidates) {
        return std::nullopt;
    }
    if (candidates->size() > mostCandidates) {
        return Readings();
    }
    Readings chosen;
    Words commands;
    bool canBePlayed = false;
    for (const Candidate& candidate : *candidates) {
        Readings readings = readCandidate(session, frame, candidate, conversation);
        if (isCommand(session.language(), candidate, readings) ||
            (candidates->size() == 1 && !readings.steps.empty())) {
            const std::string& command =
                readings.steps.size() == 1 ? readings.steps.front() : readings.command;
            // A model may restate its action, but two equal lines without a label are two steps.
            const auto isSame = [&](const std::string& other) { return equalsIgnoringCase(other, command); };
            if (candidate.source != Candidate::Source::label || std::ranges::none_of(commands, isSame)) {
                commands.push_back(command);
            }
            canBePlayed = canBePlayed || candidate.source != Candidate::Source::innerLine;
            chosen = std::move(readings);
        } else if (commands.empty() && readings.steps.empty()) {
            chosen = std::move(readings);
        }
    }
    if (isMeantAsWritten(session, frame, text, !commands.empty())) {
        return std::nullopt;
    }
    if (commands.size() > 1) {
        return Readings{.steps = std::move(commands), .hasSeveralCommands = true};
    }
    return commands.empty() || canBePlayed ? chosen : Readings();
}

}  // namespace satchel::core
